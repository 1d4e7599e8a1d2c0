//! The core's source keeps to its layers, and no file imports one that imports it.

use std::{collections::BTreeMap, fs, path::Path};

use petgraph::{algo::tarjan_scc, graphmap::DiGraphMap};
use syn::{Item, UseTree, visit::Visit};

/// A folder may import only from the rows before its own. `docs/architecture.md` draws them.
const ROWS: &[&[&str]] = &[
    &["prelude"],
    &["base"],
    &["read"],
    &["image", "model"],
    &["shade"],
    &["asset", "render"],
    &["formats"],
    &["catalog"],
    &["export"],
    &["inspect"],
    &["report"],
];

/// A path from the crate's root.
type Route = Vec<String>;

/// One file.
#[derive(Default)]
struct Module {
    route: Route,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Route>,
    /// Every path that it writes, in a `use` or anywhere else.
    paths: Vec<Route>,
    /// Whether it only gathers the names of its children.
    is_index: bool,
}

impl Module {
    fn absolute(&self, written: &[String]) -> Route {
        let mut route = self.route.clone();
        for segment in written {
            match &**segment {
                "crate" => route.clear(),
                "super" => drop(route.pop()),
                "self" => {}
                _ => route.push(segment.clone()),
            }
        }
        route
    }

    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, written) = match tree {
            UseTree::Path(path) => return self.add_use(&with(&path.ident), &path.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Glob(_) => return self.paths.push(self.absolute(prefix)),
            UseTree::Name(name) => (&name.ident, with(&name.ident)),
            UseTree::Rename(rename) => (&rename.rename, with(&rename.ident)),
        };
        if matches!(&*written[0], "crate" | "super" | "self") {
            let route = self.absolute(&written);
            let name = if name == "self" { prefix[prefix.len() - 1].clone() } else { name.to_string() };
            self.imports.insert(name, route.clone());
            self.paths.push(route);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let written: Route = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if written.len() > 1 {
            self.paths.push(self.absolute(&written));
        }
        syn::visit::visit_path(self, path);
    }

    // Unit tests and `pub(in …)` import nothing into the product.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Source(BTreeMap<Route, Module>);

impl Source {
    fn read() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut modules = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                let module = parse(&root, &path);
                modules.insert(module.route.clone(), module);
            }
        }
        Self(modules)
    }

    /// The file that defines what a route leads to, through any re-exports.
    fn definer(&self, route: &[String]) -> &Module {
        let depth = (0..=route.len()).rfind(|&depth| self.0.contains_key(&route[..depth])).unwrap();
        let module = &self.0[&route[..depth]];
        match route.get(depth).and_then(|name| module.imports.get(name)) {
            Some(original) if original[..] != route[..=depth] => {
                self.definer(&[original, &route[depth + 1..]].concat())
            }
            _ => module,
        }
    }

    /// Each file with each other that it draws on.
    fn dependencies(&self) -> Vec<(&Route, &Route)> {
        let mut pairs = Vec::new();
        for module in self.0.values().filter(|module| !module.is_index) {
            let definers = module.paths.iter().map(|path| &self.definer(path).route);
            pairs
                .extend(definers.filter(|&route| *route != module.route).map(|route| (&module.route, route)));
        }
        assert!(pairs.len() > 1000, "only {} imports were found", pairs.len());
        pairs
    }
}

fn parse(root: &Path, path: &Path) -> Module {
    let relative = path.strip_prefix(root).unwrap().with_extension("");
    let names = relative.iter().map(|name| name.to_str().unwrap().to_owned());
    let file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
    let mut module = Module {
        route: names.filter(|name| name != "mod" && name != "lib").collect(),
        is_index: file
            .items
            .iter()
            .all(|item| matches!(item, Item::Mod(_) | Item::Use(_) | Item::ExternCrate(_))),
        ..Module::default()
    };
    module.visit_file(&file);
    module
}

fn row_of(folder: &str) -> usize {
    ROWS.iter().position(|row| row.contains(&folder)).unwrap_or_else(|| panic!("{folder} is in no row"))
}

#[test]
fn a_folder_imports_only_from_the_rows_beneath_it() {
    let source = Source::read();
    let mut upward = source.dependencies();
    upward.retain(|(from, to)| from[0] != to[0] && row_of(&from[0]) <= row_of(&to[0]));
    assert_eq!(upward, []);
}

#[test]
fn there_are_no_import_cycles() {
    let source = Source::read();
    let graph: DiGraphMap<&Route, ()> = source.dependencies().into_iter().collect();
    let cycles = tarjan_scc(&graph).into_iter().filter(|files| files.len() > 1);
    let cycles: Vec<Vec<String>> =
        cycles.map(|files| files.iter().map(|route| route.join("/")).collect()).collect();
    assert!(cycles.is_empty(), "{cycles:?}");
}

#[test]
fn the_catalog_and_the_views_know_no_one_format() {
    let source = Source::read();
    let mut knowing = source.dependencies();
    knowing.retain(|(from, to)| matches!(&*from[0], "catalog" | "inspect") && to[0] == "formats");
    knowing.retain(|(_, to)| !matches!(&*to[1], "document" | "registry"));
    assert_eq!(knowing, []);
}
