//! The modules in `src` without their tests, and what each of them imports.

use std::collections::BTreeMap;
use std::fs;

use crate::support::in_project;

/// A module's path from the crate's root, such as `["machine", "cpu"]`.
pub type ModulePath = Vec<String>;

/// The code of each module, without its comments.
pub struct Modules(pub BTreeMap<ModulePath, String>);

fn split_path(text: &str) -> Vec<String> {
    let names = text.split("::").map(str::trim);
    names
        .filter(|&name| name != "self")
        .map(Into::into)
        .collect()
}

fn without_tests_and_comments(text: &str) -> String {
    let mut code = text.replace('\r', "");
    if let Some(start) = code.find("#[cfg(test)]\nmod tests {") {
        let length = code[start..].find("\n}").unwrap() + 2;
        code.drain(start..start + length);
    }
    let lines = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines.map(|line| format!("{line}\n")).collect()
}

/// The rest of a line such as `pub mod x;`, if `keyword` follows its visibility.
fn after_keyword<'a>(item: &'a str, keyword: &str) -> Option<&'a str> {
    let (visibility, rest) = item.trim_start().split_once(keyword)?;
    let is_restricted = visibility.starts_with("pub(") && visibility.ends_with(") ");
    (matches!(visibility, "" | "pub ") || is_restricted).then_some(rest)
}

/// Turns `a::{b, c::{d as e}}` into `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<String> {
    let (mut prefixes, mut paths, mut leaf) = (Vec::new(), Vec::new(), String::new());
    for character in tree.chars().chain([',']) {
        match character {
            '{' => prefixes.push(std::mem::take(&mut leaf).trim().to_string()),
            ',' | '}' => {
                let name = std::mem::take(&mut leaf);
                paths.extend(
                    name.split_whitespace()
                        .next()
                        .map(|name| prefixes.concat() + name),
                );
                if character == '}' {
                    prefixes.pop();
                }
            }
            _ => leaf.push(character),
        }
    }
    paths
}

/// The paths in the `use` items of `code`.
fn used_paths(code: &str) -> Vec<Vec<String>> {
    let starts = [0]
        .into_iter()
        .chain(code.match_indices('\n').map(|(at, _)| at + 1));
    let trees = starts.filter_map(|start| {
        after_keyword(code[start..].lines().next()?, "use ")?;
        code[start..].split_once("use ")?.1.split(';').next()
    });
    trees
        .flat_map(flatten)
        .map(|path| split_path(&path))
        .collect()
}

/// The paths that are written out in full, such as `super::Rom::SIZE`.
fn inline_paths(code: &str) -> impl Iterator<Item = Vec<String>> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let paths = words.filter(|word| word.starts_with("crate::") || word.starts_with("super::"));
    paths.map(split_path)
}

impl Modules {
    pub fn read() -> Self {
        let (source, mut modules) = (in_project("src"), BTreeMap::new());
        for entry in walkdir::WalkDir::new(&source) {
            let file = entry.unwrap().into_path();
            let name = file.strip_prefix(&source).unwrap().to_str().unwrap();
            if let Some(name) = name.strip_suffix(".rs") {
                let mut path: ModulePath = name.split(['/', '\\']).map(Into::into).collect();
                path.pop_if(|last| last == "mod" || name == "lib");
                let text = fs::read_to_string(&file).unwrap();
                modules.insert(path, without_tests_and_comments(&text));
            }
        }
        let mut test_modules = Vec::new();
        for (parent, code) in &modules {
            for rest in code.split("#[cfg(test)]\n").skip(1) {
                let item = after_keyword(rest.lines().next().unwrap(), "mod ");
                let name = item.and_then(|item| item.strip_suffix(';'));
                test_modules.extend(name.map(|name| [&parent[..], &[name.into()]].concat()));
            }
        }
        modules.retain(|path, _| !test_modules.iter().any(|test| path.starts_with(test)));
        Self(modules)
    }

    /// The modules that define what `module` imports from this crate.
    pub fn imported_by(&self, module: &[String]) -> Vec<ModulePath> {
        let code = &self.0[module];
        let paths = used_paths(code).into_iter().chain(inline_paths(code));
        paths.map(|path| self.resolve(module, &path)).collect()
    }

    /// Follows `path` from `module` through any re-exports. Another crate's item gives `module` itself.
    fn resolve(&self, module: &[String], path: &[String]) -> ModulePath {
        let Some((name, rest)) = path.split_first() else {
            return module.into();
        };
        let child = [module, &path[..1]].concat();
        if name == "crate" {
            self.resolve(&[], rest)
        } else if name == "super" {
            self.resolve(&module[..module.len() - 1], rest)
        } else if self.0.contains_key(&child) {
            self.resolve(&child, rest)
        } else {
            let mut used = used_paths(&self.0[module]).into_iter();
            match used.find(|used| used.last() == Some(name) && used[0] != *name) {
                Some(used) => self.resolve(module, &[&used, rest].concat()),
                None => module.into(),
            }
        }
    }
}
