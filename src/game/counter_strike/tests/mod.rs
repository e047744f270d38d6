mod fairness;
mod fighting;
mod money;
mod objectives;
mod people;
mod plans;
mod recorded;
mod rig;
