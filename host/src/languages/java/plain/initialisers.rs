//! The code that runs once for all of a JVM's games, where alone each game would run it again.
//!
//! It must give the same values whenever it runs. So it may only build tables: it cannot print,
//! draw a random number or hash an object, and no two classes may need each other's values.

use std::collections::{BTreeMap, BTreeSet};

use super::class_file::{Class, Member, Method, Operation};
use super::effort::Effort;
use super::hierarchy::Hierarchy;
use super::jdk;
use super::obstacle::{Deed, Obstacle, member_name};

/// A method's owner, name and descriptor.
pub type MethodId<'a> = [&'a str; 3];

pub fn id_of<'a>(method: &Method<'a>) -> MethodId<'a> {
    let Member { owner, name, descriptor, .. } = method.signature;
    [owner, name, descriptor]
}

/// Checks the initialisers of `classes`, and gives every method that they can run.
pub fn check<'a>(
    hierarchy: &Hierarchy<'a>,
    classes: &[&Class<'a>],
    effort: &Effort,
) -> Result<BTreeSet<MethodId<'a>>, Obstacle> {
    let (mut all, mut needs) = (BTreeSet::new(), BTreeMap::new());
    for class in classes {
        let methods = run_for(class, hierarchy, classes, effort)?;
        let code = methods.values().flat_map(|method| &method.code);
        let named = code.flat_map(|instruction| instruction.operation.classes());
        let mut needed = BTreeSet::new();
        for name in named.chain([class.name]).collect::<BTreeSet<_>>() {
            let ancestry = hierarchy.ancestry(name);
            effort.spend(ancestry.len())?;
            needed.extend(ancestry);
        }
        if !methods.is_empty() {
            needed.remove(class.name);
            needs.insert(class.name, needed);
        }
        all.extend(methods.into_keys());
    }
    check_order(needs, effort)?;
    Ok(all)
}

/// The methods that can run to initialise a class.
fn run_for<'h, 'a>(
    class: &'h Class<'a>,
    hierarchy: &'h Hierarchy<'a>,
    classes: &[&'h Class<'a>],
    effort: &Effort,
) -> Result<BTreeMap<MethodId<'a>, &'h Method<'a>>, Obstacle> {
    let is_enum = hierarchy.enum_of(class.name).is_some();
    // The JDK calls an enum's `values` once, and keeps the answer.
    let runs_once =
        |method: &&Method| method.is_initialiser() || is_enum && method.signature.name == "values";
    let (mut found, mut waiting) = (BTreeMap::new(), Vec::new());
    waiting.extend(class.methods.iter().filter(runs_once));
    while let Some(method) = waiting.pop() {
        if found.insert(id_of(method), method).is_some() {
            continue;
        }
        effort.spend(method.code.len())?;
        let refuse = |what| Err(Deed::InitialisesWith(what).by_class(class.name));
        for instruction in &method.code {
            match &instruction.operation {
                Operation::Call { method: call, has_receiver } if hierarchy.defines(call.owner) => {
                    let is_of_enum = hierarchy.enum_of(call.owner).is_some();
                    let resolved = hierarchy.resolve(call);
                    let is_inherited = resolved.is_none()
                        && jdk::is_builder(&Member { owner: "java/lang/Enum", ..call.clone() });
                    // So no other object of the entry's is ever shared.
                    if *has_receiver && !is_of_enum || resolved.is_none() && !is_inherited {
                        return refuse(member_name(call));
                    }
                    effort.spend(hierarchy.lineage(call.owner).map(|it| it.methods.len()).sum())?;
                    waiting.extend(resolved);
                    if *has_receiver && call.name != "<init>" {
                        waiting.extend(overriding(call, hierarchy, classes, effort)?);
                    }
                }
                Operation::Call { method: call, .. } if !jdk::is_builder(call) => {
                    return refuse(member_name(call));
                }
                Operation::Dynamic { site, classes, .. }
                    if !classes.is_empty() || !is_pure(site) =>
                {
                    return refuse("a lambda or a sum of strings".into());
                }
                _ => {}
            }
        }
    }
    Ok(found)
}

/// The methods by which the constants of an enum override one of its own.
fn overriding<'h, 'a>(
    call: &Member<'a>,
    hierarchy: &Hierarchy<'a>,
    classes: &[&'h Class<'a>],
    effort: &Effort,
) -> Result<Vec<&'h Method<'a>>, Obstacle> {
    effort.spend(classes.iter().map(|class| 1 + class.methods.len()).sum())?;
    let family = hierarchy.enum_of(call.owner);
    let bodies = classes.iter().filter(|class| hierarchy.enum_of(class.name) == family);
    Ok(bodies.flat_map(|class| &class.methods).filter(|it| it.signature.is_like(call)).collect())
}

/// Whether it makes a lambda that holds nothing, or a string of values whose text is the JDK's.
fn is_pure(site: &Member) -> bool {
    if site.owner == jdk::LAMBDAS {
        let interface = site.result.and_then(|result| result.class);
        return site.parameters.is_empty() && interface.is_some_and(jdk::is_function);
    }
    let is_text = |class| class == "java/lang/String";
    site.owner == jdk::SUMS
        && site.parameters.iter().all(|it| it.dimensions == 0 && it.class.is_none_or(is_text))
}

/// Where classes need each other in a circle, their values depend on which was used first.
fn check_order(mut needs: BTreeMap<&str, BTreeSet<&str>>, effort: &Effort) -> Result<(), Obstacle> {
    while let Some((&first, _)) = needs.first_key_value() {
        effort.spend(needs.values().map(BTreeSet::len).sum())?;
        let waiting: BTreeSet<_> = needs.keys().copied().collect();
        needs.retain(|_, needed| !needed.is_disjoint(&waiting));
        if needs.len() == waiting.len() {
            return Err(Deed::InitialisesInACircle.by_class(first));
        }
    }
    Ok(())
}
