//! The shape of the source: no circle of imports in any folder, and the true state kept from actions and games.

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use std::collections::BTreeMap;
use std::path::Path;
use syn::visit::Visit;

/// A path from the crate's root.
type Name = Vec<String>;

/// The paths that one module uses, and those that it only exports again, as they are written.
#[derive(Default)]
struct Mentions {
    used: Vec<Name>,
    exported: Vec<Name>,
}

fn leaves(tree: &syn::UseTree, mut prefix: Name) -> Vec<Name> {
    match tree {
        syn::UseTree::Path(path) => {
            prefix.push(path.ident.to_string());
            leaves(&path.tree, prefix)
        }
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            prefix.push(ident.to_string());
            vec![prefix]
        }
        syn::UseTree::Group(group) => group.items.iter().flat_map(|item| leaves(item, prefix.clone())).collect(),
        syn::UseTree::Glob(_) => vec![prefix],
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let list = if matches!(item.vis, syn::Visibility::Inherited) { &mut self.used } else { &mut self.exported };
        list.extend(leaves(&item.tree, Vec::new()));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    // A module within a file is its tests, and a visibility is no import.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

#[derive(Default)]
struct Source(BTreeMap<Name, Mentions>);

impl Source {
    fn of_the_crate() -> Self {
        let mut source = Self::default();
        source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn read(&mut self, folder: &Path, module: &[String]) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name: Name = module.iter().cloned().chain((stem != "mod").then(|| stem.into())).collect();
            match stem {
                "tests" | "fixture" | "compat" | "lib" => {}
                _ if path.is_dir() => self.read(&path, &name),
                _ if path.extension().is_some_and(|extension| extension == "rs") => {
                    self.add(name, &std::fs::read_to_string(&path).unwrap());
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, module: Name, text: &str) {
        self.0.entry(module).or_default().visit_file(&syn::parse_file(text).unwrap());
    }

    /// The module that defines what `path` names within `module`.
    fn definer(&self, module: &[String], path: &[String]) -> Option<Name> {
        let (first, rest) = path.split_first()?;
        let child = [module, std::slice::from_ref(first)].concat();
        let exports = self.0.get(module).into_iter().flat_map(|mentions| &mentions.exported);
        match (first.as_str(), exports.into_iter().find(|exported| exported.last() == Some(first))) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(&module[..module.len() - 1], rest),
            _ if self.0.contains_key(&child) && !rest.is_empty() => self.definer(&child, rest),
            _ if self.0.contains_key(&child) => Some(child),
            (_, Some(exported)) if exported[0] != *first => self.definer(module, exported),
            _ => self.0.contains_key(module).then(|| module.to_vec()),
        }
    }

    fn imports(&self) -> impl Iterator<Item = (&Name, Name)> {
        let used = self.0.iter().flat_map(|(module, mentions)| mentions.used.iter().map(move |path| (module, path)));
        used.filter(|(_, path)| path.len() > 1).filter_map(|(module, path)| Some((module, self.definer(module, path)?)))
    }

    /// An import counts in the innermost folder that holds both of its ends.
    fn circles(&self) -> Vec<Vec<String>> {
        let sibling = |name: &Name, depth: usize| {
            name[..name.len().min(depth + 1)].join("/") + if name.len() == depth { "/mod" } else { "" }
        };
        let ends = self.imports().filter(|(from, to)| *from != to).map(|(from, to)| {
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            (sibling(from, depth), sibling(&to, depth))
        });
        let (mut graph, mut nodes) = (DiGraph::<String, ()>::new(), BTreeMap::new());
        for (from, to) in ends {
            let [from, to] = [from, to].map(|name| *nodes.entry(name.clone()).or_insert_with(|| graph.add_node(name)));
            graph.update_edge(from, to, ());
        }
        let circles = tarjan_scc(&graph).into_iter().filter(|members| members.len() > 1);
        circles.map(|members| members.into_iter().map(|member| graph[member].clone()).collect()).collect()
    }
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let mut source = Source::of_the_crate();
    assert_eq!(source.circles(), [[""; 0]; 0]);
    source.add(vec!["map".into(), "bounds".into()], "use super::Scene;");
    assert_eq!(source.circles().len(), 1, "one that is put in is found");
}

#[test]
fn of_a_bot_and_a_game_only_perception_names_the_snapshot() {
    let source = Source::of_the_crate();
    let is_the_truth = |path: &Name| path.last().is_some_and(|name| name == "Snapshot" || name == "PlayerState");
    let readers = source.0.iter().filter(|(_, mentions)| mentions.used.iter().any(is_the_truth));
    let mut folders: Vec<_> = readers
        .filter(|(name, _)| name[0] == "bot" || name[0] == "game")
        .map(|(name, _)| name[..2].join("/"))
        .collect();
    folders.dedup();
    assert_eq!(folders, ["bot/perception"]);
}
