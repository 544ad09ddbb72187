//! What each file of a crate imports, found by resolving its `use` trees and paths.
//!
//! Method calls need types to resolve, so they are not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Ident, Item, ItemMod, ItemUse, Macro, UseTree, Visibility};
use walkdir::WalkDir;

/// A path's segments. An absolute one begins with `crate`, or with the name of another crate.
type Segments = Vec<String>;

/// One use of a name.
pub struct Import {
    pub file: PathBuf,
    /// In full, such as `crate::service::GameId` or `std::fs::read`.
    pub path: String,
    /// The file that defines the item, behind any re-exports. `None` for a module, for another
    /// crate's item, for a parent's re-export of its child's, and in a unit test.
    pub defined_in: Option<PathBuf>,
}

/// Files are named from `root`, the folder of `lib.rs`.
pub fn imports(root: &Path) -> Vec<Import> {
    let mut modules = Modules::default();
    for entry in WalkDir::new(root) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("main.rs") {
            let syntax = syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap();
            let file = path.strip_prefix(root).unwrap();
            modules.add(module_path(file), file, &syntax.items);
        }
    }
    let paths = modules.0.iter().flat_map(|(at, module)| {
        let used = module.paths.iter().map(move |path| (at, path, false));
        used.chain(module.re_exports.iter().map(move |path| (at, path, true)))
    });
    let imports = paths.map(|(at, path, is_re_export)| {
        let path = modules.absolute(at, path);
        let is_test = at.iter().any(|name| name == "tests");
        let counts = |owner: &Segments| !(is_test || is_re_export && owner.starts_with(at));
        let owner = modules.owner(&path).filter(counts);
        Import {
            file: modules.0[at].file.clone(),
            path: path.join("::"),
            defined_in: owner.map(|owner| modules.0[&owner].file.clone()),
        }
    });
    imports.collect()
}

fn module_path(file: &Path) -> Segments {
    let file = Path::new("crate").join(file.with_extension(""));
    let names = file.iter().map(|name| name.to_str().unwrap().to_owned());
    (names.filter(|name| name != "mod" && name != "lib")).collect()
}

fn joined(start: &[String], rest: &[String]) -> Segments {
    [start, rest].concat()
}

/// By their absolute paths.
#[derive(Default)]
struct Modules(BTreeMap<Segments, Module>);

#[derive(Default)]
struct Module {
    file: PathBuf,
    defined: BTreeSet<String>,
    /// The names that `use` brings in, and the paths that they stand for.
    aliases: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path in its code, and in each private `use`.
    paths: BTreeSet<Segments>,
    re_exports: BTreeSet<Segments>,
}

impl Modules {
    fn add(&mut self, at: Segments, file: &Path, items: &[Item]) {
        let mut module = Module {
            file: file.to_owned(),
            defined: (items.iter().filter_map(name_of).map(Ident::to_string)).collect(),
            ..Module::default()
        };
        for item in items {
            match item {
                Item::Mod(ItemMod {
                    ident,
                    content: Some((_, items)),
                    ..
                }) => {
                    self.add(joined(&at, &[ident.to_string()]), file, items);
                }
                other => module.visit_item(other),
            }
        }
        // Alone, it is a method's receiver.
        module.paths.retain(|path| path[..] != ["self"]);
        self.0.insert(at, module);
    }

    /// A path that was written in the module `at`. It follows no re-export of another module.
    fn absolute(&self, at: &[String], path: &[String]) -> Segments {
        let (module, (first, rest)) = (&self.0[at], path.split_first().unwrap());
        let is_child = !rest.is_empty() && self.0.contains_key(&joined(at, &path[..1]));
        match first.as_str() {
            "crate" => path.to_vec(),
            "self" => joined(at, rest),
            "super" if rest.first() == Some(first) => self.absolute(&at[..at.len() - 1], rest),
            "super" => joined(&at[..at.len() - 1], rest),
            _ if is_child || module.defined.contains(first) => joined(at, path),
            // In `use time::time`, the first name is a crate's.
            _ if let Some(alias) = module.aliases.get(first) => match alias.first() {
                Some(start) if start == first && !self.0.contains_key(&joined(at, &alias[..1])) => {
                    path.to_vec()
                }
                _ => joined(&self.absolute(at, alias), rest),
            },
            _ => (self.glob_with(at, first)).map_or(path.to_vec(), |glob| joined(&glob, path)),
        }
    }

    /// The module whose `*` brings `name` into the module `at`.
    fn glob_with(&self, at: &[String], name: &String) -> Option<Segments> {
        let is_ours = |glob: &&Segments| ["crate", "self", "super"].contains(&glob[0].as_str());
        let globs = self.0[at].globs.iter().filter(is_ours);
        globs.map(|glob| self.absolute(at, glob)).find(|glob| {
            (self.0.get(glob))
                .is_some_and(|it| it.defined.contains(name) || it.aliases.contains_key(name))
        })
    }

    /// The module that defines the item at an absolute path.
    fn owner(&self, path: &[String]) -> Option<Segments> {
        let depth = (1..path.len()).rfind(|&depth| self.0.contains_key(&path[..depth]))?;
        let (at, rest) = path.split_at(depth);
        let target = self.absolute(at, rest);
        if target.starts_with(&["crate".to_owned()]) && target != path {
            return self.owner(&target);
        }
        // What is neither defined nor imported there is a module, or was made by a macro.
        let is_elsewhere = self.0.contains_key(path) || self.0[at].aliases.contains_key(&rest[0]);
        (target == path || !is_elsewhere).then(|| at.to_vec())
    }
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(it) => Some(&it.ident),
        Item::Enum(it) => Some(&it.ident),
        Item::Fn(it) => Some(&it.sig.ident),
        Item::Macro(it) => it.ident.as_ref(),
        Item::Static(it) => Some(&it.ident),
        Item::Struct(it) => Some(&it.ident),
        Item::Trait(it) => Some(&it.ident),
        Item::Type(it) => Some(&it.ident),
        _ => None,
    }
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree, is_re_export: bool) {
        let with = |name: &Ident| match name.to_string() {
            name if name == "self" && !prefix.is_empty() => prefix.to_vec(),
            name => joined(prefix, &[name]),
        };
        let (path, alias) = match tree {
            UseTree::Path(it) => return self.add_use(&with(&it.ident), &it.tree, is_re_export),
            UseTree::Group(it) => {
                return (it.items.iter()).for_each(|it| self.add_use(prefix, it, is_re_export));
            }
            UseTree::Glob(_) => {
                self.globs.push(prefix.to_vec());
                (joined(prefix, &["*".to_owned()]), None)
            }
            UseTree::Name(it) => (with(&it.ident), with(&it.ident).pop()),
            UseTree::Rename(it) => (with(&it.ident), Some(it.rename.to_string())),
        };
        self.aliases
            .extend(alias.map(|alias| (alias, path.clone())));
        match is_re_export {
            true => self.re_exports.insert(path),
            false => self.paths.insert(path),
        };
    }

    /// What a macro is given has no syntax of its own, so each run of `a::b::c` is taken for a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut marks) = (Vec::new(), String::new());
        for token in tokens {
            if let TokenTree::Punct(mark) = &token {
                marks.push(mark.as_char());
                continue;
            }
            if marks != "::" && !path.is_empty() {
                self.paths.insert(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) if !marks.ends_with('.') => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
            marks.clear();
        }
        self.paths.extend((!path.is_empty()).then_some(path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&[], &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|it| it.ident.to_string());
        self.paths.insert(names.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    /// `pub(in crate::service)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
