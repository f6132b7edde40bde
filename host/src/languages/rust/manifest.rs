//! What a project's `Cargo.toml` says about its library. Cargo never sees that file.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use toml::{Table, Value};

use crate::build::{Project, sources};
use crate::model::{Blame, Unfit};
use crate::support::encoding::decode_lossy;
use crate::support::text::Label;

pub const FILE: &str = "Cargo.toml";
const LARGEST: u64 = 64 << 10;

#[derive(Debug, PartialEq, Eq)]
pub struct Manifest {
    pub package: String,
    pub version: String,
    pub crate_name: String,
    pub edition: String,
    /// The library's first file.
    pub root: PathBuf,
    /// The features that are on by default.
    pub features: BTreeSet<String>,
    pub dependencies: Vec<Dependency>,
    pub debug_assertions: bool,
    pub overflow_checks: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Dependency {
    /// What the code calls it, if that is not the crate's own name.
    pub alias: Option<String>,
    pub package: String,
    /// The versions that are asked for.
    pub version: Option<String>,
    /// Whether it is a folder of the student's.
    pub is_local: bool,
    /// Whether it is only for some systems, which may not include this one.
    pub is_conditional: bool,
}

impl Manifest {
    pub fn of(project: &Project) -> Result<Self, Blame<Unfit>> {
        let own = read(&project.root)?;
        let mut top = own.clone();
        let above = project.root.ancestors().skip(1);
        for folder in above.take_while(|folder| folder.starts_with(&project.submission)) {
            if !top.contains_key("workspace") && folder.join(FILE).exists() {
                top = read(folder)?;
            }
        }
        let top = if top.contains_key("workspace") { top } else { own.clone() };
        Ok(Self::parse(&own.into(), &top.into())?)
    }

    /// `top` is the manifest of its workspace, or its own again.
    fn parse(own: &Value, top: &Value) -> Result<Self, Unfit> {
        let of_package = |key| -> Result<Option<&str>, Unfit> {
            let Some(value) = at(own, &["package", key]) else { return Ok(None) };
            let text = inherited(value, top, "package", key)?.as_str();
            text.map(Some).ok_or_else(|| wrong(&format!("package.{key} is not in quotes")))
        };
        let package = of_package("name")?.ok_or_else(|| wrong("it has no name under [package]"))?;
        let of_lib = |key| at(own, &["lib", key]).and_then(Value::as_str);
        let edition = of_lib("edition").or(of_package("edition")?).unwrap_or("2015");
        if edition.len() != 4 || edition.parse::<u16>().is_err() {
            return Err(wrong(&format!("the edition {edition} is no year")));
        }
        let features = default_features(own);
        let of_profile = |key| at(top, &["profile", "release", key]).and_then(Value::as_bool);
        let debug_assertions = of_profile("debug-assertions").unwrap_or(false);
        Ok(Self {
            package: plain(package)?.into(),
            version: plain(of_package("version")?.unwrap_or("0.0.0"))?.into(),
            crate_name: plain(of_lib("name").unwrap_or(package))?.replace('-', "_"),
            edition: edition.into(),
            root: inside(of_lib("path").unwrap_or("src/lib.rs"))?,
            dependencies: dependencies(own, top, &features)?,
            features: features.into_iter().filter(|name| plain(name).is_ok()).collect(),
            debug_assertions,
            overflow_checks: of_profile("overflow-checks").unwrap_or(debug_assertions),
        })
    }
}

fn read(folder: &Path) -> Result<Table, Blame<Unfit>> {
    let bytes =
        sources::read_file(folder, Path::new(FILE), LARGEST).map_err(|blame| match blame {
            Blame::Entry(Unfit::HugeProject(_)) => wrong("it is over 64 KiB").into(),
            other => other,
        })?;
    let text = decode_lossy(&bytes);
    Ok(text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        wrong(&format!("line {}: {}", before.matches('\n').count() + 1, error.message()))
    })?)
}

fn wrong(what: &str) -> Unfit {
    Unfit::BadManifest(Label::new(what))
}

fn at<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(value, |value, key| value.get(key))
}

/// The value itself or, for `workspace = true`, the workspace's.
fn inherited<'a>(
    value: &'a Value,
    top: &'a Value,
    table: &str,
    key: &str,
) -> Result<&'a Value, Unfit> {
    if value.get("workspace").is_none() {
        return Ok(value);
    }
    at(top, &["workspace", table, key]).ok_or_else(|| {
        wrong(&format!("{key} is to come from a workspace, and none in the entry's folder has it"))
    })
}

/// A name that means nothing special on a command line.
fn plain(name: &str) -> Result<&str, Unfit> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_-.+".contains(c));
    if is_plain && (1..=200).contains(&name.len()) && !name.starts_with('-') {
        Ok(name)
    } else {
        Err(wrong(&format!("`{name}` is not a valid name")))
    }
}

fn inside(path: &str) -> Result<PathBuf, Unfit> {
    let path = PathBuf::from(path.replace('\\', "/"));
    let parts: Vec<_> = path.components().filter(|part| *part != Component::CurDir).collect();
    if !parts.iter().all(|part| matches!(part, Component::Normal(_))) {
        return Err(wrong("the path under [lib] leads out of the project"));
    }
    Ok(parts.into_iter().collect())
}

/// All that `default` turns on, with `dep:NAME` for the optional dependencies.
fn default_features(own: &Value) -> BTreeSet<String> {
    let mut on = BTreeSet::new();
    let mut wanted: Vec<_> =
        at(own, &["features", "default"]).map(|_| "default").into_iter().collect();
    while let Some(feature) = wanted.pop() {
        // `rand/small_rng` turns `rand` on too.
        let feature = feature.split('/').next().unwrap_or_default();
        if on.insert(feature.to_owned()) {
            let implied = at(own, &["features", feature]).and_then(Value::as_array);
            wanted.extend(implied.into_iter().flatten().filter_map(Value::as_str));
        }
    }
    on
}

fn dependencies(
    own: &Value,
    top: &Value,
    features: &BTreeSet<String>,
) -> Result<Vec<Dependency>, Unfit> {
    let targets = own.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
    let mut dependencies = Vec::new();
    for (section, is_conditional) in
        [(own, false)].into_iter().chain(targets.map(|target| (target, true)))
    {
        for (name, value) in
            section.get("dependencies").and_then(Value::as_table).into_iter().flatten()
        {
            let is_optional = value.get("optional").and_then(Value::as_bool) == Some(true);
            if is_optional && !features.contains(name) && !features.contains(&format!("dep:{name}"))
            {
                continue;
            }
            let value = inherited(value, top, "dependencies", name)?;
            let package = value.get("package").and_then(Value::as_str);
            dependencies.push(Dependency {
                alias: package.and(Some(plain(name)?.replace('-', "_"))),
                package: package.unwrap_or(name).into(),
                version: value.get("version").unwrap_or(value).as_str().map(Into::into),
                is_local: value.get("path").is_some(),
                is_conditional,
            });
        }
    }
    Ok(dependencies)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Manifest, Unfit> {
        let value = text.parse::<Table>().unwrap().into();
        Manifest::parse(&value, &value)
    }

    #[test]
    fn features_decide_the_optional_dependencies() {
        let manifest = parse(
            r#"package = { name = "a-b", edition.workspace = true }
               workspace.package.edition = "2021"
               features = { default = ["fast"], fast = ["dep:x", "y/z", "fast"], slow = ["dep:w"] }
               dependencies = { w.optional = true, x.optional = true, y.optional = true }
               dev-dependencies.v = '1'"#,
        )
        .unwrap();
        let packages: Vec<_> = manifest.dependencies.iter().map(|used| &used.package).collect();
        assert_eq!(packages, ["x", "y"]);
        assert_eq!(Vec::from_iter(&manifest.features), ["default", "fast", "y"]);
        assert_eq!((&*manifest.crate_name, &*manifest.edition), ("a_b", "2021"));
    }

    #[test]
    fn nothing_becomes_an_option_or_a_path_outside() {
        for text in [
            "package.name = '-Clinker=x'",
            "package = { name = 'a', edition = '@opt' }",
            "package.name = 'a'\nlib.path = '../rival/src/lib.rs'",
            "package.name = 'a'\nlib.path = '/rival/lib.rs'",
            "package.name = 'a'\ndependencies.'x=/evil.so'.package = 'rand'",
        ] {
            assert!(matches!(parse(text), Err(Unfit::BadManifest(_))), "{text}");
        }
    }
}
