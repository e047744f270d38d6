//! Compares the fields of JSON with those that the release wrote.

use serde_json::Value;

/// The fields of `released` that `now` lacks or has with another type. Of a list, the first item is compared.
pub fn lost_fields(released: &Value, now: &Value) -> Vec<String> {
    let within = |name: &str, released, now| {
        lost_fields(released, now).into_iter().map(|lost| format!(".{name}{lost}")).collect::<Vec<_>>()
    };
    match (released, now) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().flat_map(|(name, value)| within(name, value, &now[name])).collect()
        }
        (Value::Array(items), Value::Array(_)) => items.first().map_or(Vec::new(), |item| within("0", item, &now[0])),
        _ if std::mem::discriminant(released) == std::mem::discriminant(now) => Vec::new(),
        _ => vec![format!(" was {released}, and is {now}")],
    }
}
