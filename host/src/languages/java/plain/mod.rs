//! Decides from an entry's bytecode whether it is **plain**: whether no game of it can reach another,
//! even if they share its classes. When in doubt, it is not.
//!
//! All that games then share is what initialisers have built, and the JDK. So:
//!
//! | Module | Shows that |
//! | --- | --- |
//! | this one | only an initialiser sets a static field, or a field of an enum |
//! | `jdk` | the entry uses nothing of the JDK's that has a state |
//! | `initialisers` | an initialiser builds the same values, whenever it runs |
//! | `flow` | no game changes such a value |

mod class_file;
mod effort;
mod flow;
mod hierarchy;
mod initialisers;
mod jdk;
mod obstacle;

use std::collections::BTreeMap;
use std::panic;

use self::class_file::{Class, Member, Method, Operation};
use self::effort::Effort;
use self::flow::Flow;
use self::hierarchy::{File, Hierarchy};
pub use self::obstacle::Obstacle;
use self::obstacle::{Deed, member_name, simple_name};
use super::built_jar::Classes;
use crate::model::GameRef;

/// Real entries have less than a tenth of this in class files.
const MOST_BYTES: usize = 1 << 20;

/// Examines the entry whose `class` plays, and whose loader falls back on Joust's `own` classes.
/// If it is plain, this gives the binary names of the classes that have an initialiser.
pub fn examine(
    game: GameRef,
    own: &Classes,
    entry: &Classes,
    class: &str,
) -> Result<Vec<String>, Obstacle> {
    let [own, entry] = [own, entry].map(|files| {
        let classes = files.iter().filter(|(name, _)| !name.starts_with('/'));
        classes.map(|(name, bytes)| (name.replace('.', "/"), bytes)).collect::<BTreeMap<_, _>>()
    });
    if entry.values().map(|bytes| bytes.len()).sum::<usize>() > MOST_BYTES {
        return Err(Obstacle::TooLarge);
    }
    let start = class.replace('.', "/");
    // Joust's classes call one that the entry has put in the place of theirs.
    let replacements = entry.keys().filter(|name| own.contains_key(*name));
    let roots = replacements.chain([&start]).map(String::as_str).collect();
    let stateless = game.java.as_ref().map_or(&[][..], |kit| kit.stateless);
    // The reader of class files takes a few things on trust.
    let examined = panic::catch_unwind(|| {
        check(&Hierarchy::read(files(&own), files(&entry), stateless), roots)
    });
    examined.unwrap_or_else(|_| Err(Obstacle::Unreadable(class.into())))
}

fn files<'a>(classes: &'a BTreeMap<String, &Vec<u8>>) -> impl Iterator<Item = File<'a>> {
    classes.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
}

fn check<'a>(hierarchy: &Hierarchy<'a>, roots: Vec<&'a str>) -> Result<Vec<String>, Obstacle> {
    if let Some(missing) = roots.iter().find(|name| !hierarchy.defines(name)) {
        return Err(Obstacle::Unreadable(missing.replace('/', ".")));
    }
    let (classes, effort) = (hierarchy.reached_from(roots)?, Effort::default());
    for class in &classes {
        check_supertypes(hierarchy, class, &effort)?;
        for method in &class.methods {
            check_method(hierarchy, method).map_err(|deed| deed.by(&method.signature))?;
        }
    }
    let builders = initialisers::check(hierarchy, &classes, &effort)?;
    for method in classes.iter().flat_map(|class| &class.methods) {
        let builds_constants = builders.contains(&initialisers::id_of(method));
        Flow { hierarchy, method, builds_constants }.check(&effort)?;
    }
    let initialised = classes.iter().filter(|class| class.initialiser().is_some());
    Ok(initialised.map(|class| class.name.replace('/', ".")).collect())
}

fn check_supertypes<'a>(
    hierarchy: &Hierarchy<'a>,
    class: &Class<'a>,
    effort: &Effort,
) -> Result<(), Obstacle> {
    let (ancestry, is_enum) = (hierarchy.ancestry(class.name), hierarchy.enum_of(class.name));
    effort.spend(ancestry.len())?;
    for name in ancestry.into_iter().filter(|name| !hierarchy.defines(name)) {
        if !jdk::is_allowed_class(name) {
            return Err(Deed::Uses(simple_name(name)).by_class(class.name));
        }
        // As a collection, say, it could have the JDK run its code during an initialiser.
        if is_enum.is_some() && !["java/lang/Enum", "java/lang/Object"].contains(&name) {
            return Err(Deed::EnumImplements(simple_name(name)).by_class(class.name));
        }
    }
    Ok(())
}

fn check_method<'a>(hierarchy: &Hierarchy<'a>, method: &Method<'a>) -> Result<(), Deed> {
    let Member { owner, name, .. } = method.signature;
    if name == "finalize" {
        return Err(Deed::Finalizes);
    }
    let check_use = |member: &Member| {
        let is_known =
            hierarchy.defines(member.owner) || jdk::is_allowed(member, hierarchy.stateless);
        let is_barred = member.descriptor.starts_with('(') && jdk::is_barred(member);
        if is_known && !is_barred { Ok(()) } else { Err(Deed::Uses(member_name(member))) }
    };
    for instruction in &method.code {
        instruction.operation.callees().iter().try_for_each(check_use)?;
        match &instruction.operation {
            Operation::GetStatic(field) | Operation::GetField(field) => check_use(field)?,
            Operation::SetStatic(field) if !hierarchy.is_initialised_by(field, method) => {
                return Err(Deed::ChangesStatic(member_name(field)));
            }
            Operation::SetField(field) => {
                check_use(field)?;
                let is_constructing = name == "<init>" && field.owner == owner;
                if hierarchy.enum_of(field.owner).is_some() && !is_constructing {
                    return Err(Deed::ChangesEnum(member_name(field)));
                }
            }
            // With these two, an enum's constructors run only while it is initialised.
            Operation::New(class) => {
                let is_home = |home| method.is_initialiser() && home == owner;
                if !hierarchy.enum_of(class).is_none_or(is_home) {
                    return Err(Deed::Uses(format!("new {}", simple_name(class))));
                }
            }
            Operation::Dynamic { site, methods, .. } => {
                let makes_enum =
                    |it: &Member| it.name == "<init>" && hierarchy.enum_of(it.owner).is_some();
                if !jdk::is_linker(site.owner) || methods.iter().any(makes_enum) {
                    return Err(Deed::Uses(simple_name(site.owner)));
                }
            }
            _ => {}
        }
    }
    Ok(())
}
