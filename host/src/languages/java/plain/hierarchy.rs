//! The classes that an entry's loader can define, and how they are related.

use std::collections::{BTreeMap, BTreeSet};

use super::class_file::{Class, Member, Method, Type};
use super::jdk::{self, Members};
use super::obstacle::Obstacle;

/// No real class has so many ancestors, and a damaged one may be its own.
const MOST_ANCESTORS: usize = 32;

/// A class's name, and its bytes.
pub type File<'a> = (&'a str, &'a [u8]);

/// The entry's classes and Joust's own. Any other is the JDK's.
pub struct Hierarchy<'a> {
    /// `None` for one that cannot be read.
    classes: BTreeMap<&'a str, Option<Class<'a>>>,
    /// The game's own classes that are taken on trust.
    pub stateless: Members,
}

impl<'a> Hierarchy<'a> {
    /// The entry's classes hide Joust's, as they do for its loader.
    pub fn read(
        own: impl Iterator<Item = File<'a>>,
        entry: impl Iterator<Item = File<'a>>,
        stateless: Members,
    ) -> Self {
        let read = |(name, bytes)| (name, Class::read(bytes).filter(|class| class.name == name));
        Self {
            classes: own
                .filter(|&(name, _)| !jdk::is_vouched_for(name, stateless))
                .chain(entry)
                .map(read)
                .collect(),
            stateless,
        }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.classes.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Option<&Class<'a>> {
        self.classes.get(name)?.as_ref()
    }

    /// Every class whose code can run, if that of `roots` does.
    pub fn reached_from(&self, mut roots: Vec<&'a str>) -> Result<Vec<&Class<'a>>, Obstacle> {
        let (mut seen, mut reached) = (BTreeSet::new(), Vec::new());
        while let Some(name) = roots.pop() {
            if !self.defines(name) || !seen.insert(name) {
                continue;
            }
            let class = self.get(name).filter(|_| self.lineage(name).count() < MOST_ANCESTORS);
            let class = class.ok_or_else(|| Obstacle::Unreadable(name.replace('/', ".")))?;
            let code = class.methods.iter().flat_map(|method| &method.code);
            roots.extend(code.flat_map(|instruction| instruction.operation.classes()));
            roots.extend(class.supertypes());
            reached.push(class);
        }
        Ok(reached)
    }

    /// A class and those that it extends, as far as they are not the JDK's.
    pub fn lineage(&self, name: &str) -> impl Iterator<Item = &Class<'a>> {
        std::iter::successors(self.get(name), |class| self.get(class.parent)).take(MOST_ANCESTORS)
    }

    /// A type and all that it extends or implements, up to the first of the JDK's on each way.
    pub fn ancestry(&self, name: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![name]);
        while let Some(name) = waiting.pop() {
            if found.insert(name) {
                waiting.extend(self.get(name).into_iter().flat_map(Class::supertypes));
            }
        }
        found
    }

    /// The enum that a class is, or of which it is a constant's body.
    pub fn enum_of(&self, name: &str) -> Option<&'a str> {
        let top = self.lineage(name).last()?;
        (top.parent == "java/lang/Enum").then_some(top.name)
    }

    /// The method that a call names, if its owner or a class that this extends has it.
    pub fn resolve(&self, call: &Member<'a>) -> Option<&Method<'a>> {
        let mut methods = self.lineage(call.owner).flat_map(|class| &class.methods);
        methods.find(|method| method.signature.is_like(call))
    }

    /// Whether `method` is the initialiser of the class that declares a static field.
    pub fn is_initialised_by(&self, field: &Member<'a>, method: &Method) -> bool {
        let declares = |class: &Class<'a>| class.statics.contains(&[field.name, field.descriptor]);
        method.is_initialiser()
            && field.owner == method.signature.owner
            && self.get(field.owner).is_some_and(declares)
    }

    /// How many levels of arrays a type has, if below them is nothing that a game can change.
    /// That holds for an enum, since its fields are taken for constants.
    pub fn depth(&self, of: Type) -> Option<u8> {
        let is_immutable = |class| jdk::is_immutable(class) || self.enum_of(class).is_some();
        of.class.is_none_or(is_immutable).then_some(of.dimensions)
    }
}
