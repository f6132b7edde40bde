//! A game of version 1, in which each seat names two numbers. On size 4 it fails. Never update this file.
//!
//! Each `unsafe` block is sound because the host passes what `create` made.

use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::std_types::{RNone, ROption, RSome, RString, RVec};
use joust_plugin_api::{Failure, Instance, Lifecycle, Root, RootRef, RulesTable};

const FACTS: &str = r#"{"name":"sums","seats":["even","odd"],"title":"Sommes é","colors":["green","purple"],
    "sizes":[3,4],"cpu_seconds":7.5,"memory_mib":200,"most_actions":4,
    "test":[{"seat":1,"size":3,"win_percent":0}],"files":[["notes.txt","as planned"]],"script":null}"#;

#[derive(Default)]
struct Sums {
    seed: u64,
    size: usize,
    named: Vec<u32>,
}

#[unsafe(no_mangle)]
static joust_rules_v1: u32 = 1;

#[abi_stable::export_root_module]
fn root() -> RootRef<RulesTable> {
    let lifecycle = Lifecycle {
        version: 1,
        size: size_of::<RulesTable>() as u32,
        create: Some(create),
        destroy: Some(destroy),
        name: None,
        take_failure: Some(take_failure),
        flush: None,
    };
    let table = RulesTable {
        lifecycle,
        facts,
        describe_action,
        start,
        to_act,
        legal_actions,
        act,
        view,
        scores,
        configuration,
        picture,
    };
    Root { table }.leak_into_prefix()
}

fn of<'a>(instance: *mut Instance) -> &'a mut Sums {
    unsafe { &mut *instance.cast() }
}

extern "C" fn create() -> *mut Instance {
    Box::into_raw(Box::<Sums>::default()).cast()
}

unsafe extern "C" fn destroy(instance: *mut Instance) {
    drop(unsafe { Box::from_raw(instance.cast::<Sums>()) });
}

extern "C" fn take_failure() -> Failure {
    Failure { message: c"as planned".as_ptr(), location: c"sums:1:2".as_ptr() }
}

extern "C" fn facts() -> ROption<RString> {
    RSome(FACTS.into())
}

extern "C" fn describe_action(action: u32) -> ROption<RString> {
    RSome(format!("name {action}").into())
}

extern "C" fn start(instance: *mut Instance, seed: u64, size: ROption<usize>) -> ROption<()> {
    *of(instance) = Sums { seed, size: size.unwrap(), named: Vec::new() };
    if size == RSome(4) { RNone } else { RSome(()) }
}

extern "C" fn to_act(instance: *mut Instance) -> ROption<ROption<usize>> {
    let count = of(instance).named.len();
    RSome((count < 4).then_some(count % 2).into())
}

extern "C" fn legal_actions(instance: *mut Instance) -> ROption<RVec<u32>> {
    RSome(vec![2_147_483_647, 70_000, of(instance).named.len() as u32].into())
}

extern "C" fn act(instance: *mut Instance, action: u32) -> ROption<()> {
    of(instance).named.push(action);
    RSome(())
}

extern "C" fn view(instance: *mut Instance, seat: usize) -> ROption<RString> {
    RSome(format!(r#"{{"seat":{seat},"named":{:?}}}"#, of(instance).named).into())
}

extern "C" fn scores(instance: *mut Instance) -> ROption<[i32; 2]> {
    RSome([-3, (of(instance).named[1] % 100) as i32])
}

extern "C" fn configuration(instance: *mut Instance) -> ROption<RString> {
    let Sums { seed, size, .. } = of(instance);
    RSome(format!(r#"{{"seed":{seed},"size":{size},"é":true}}"#).into())
}

extern "C" fn picture(_: *mut Instance, seat: ROption<usize>) -> ROption<ROption<RString>> {
    let cells = ["text", "tile", "disc", "card"]
        .map(|shape| format!(r#"{{"shape":"{shape}","color":"red","text":"7","marked":true}}"#));
    let rest = format!(
        r#""background":"blue","columns":["a"],"rows":["b"],"lines":["{:?}"]"#,
        seat.into_option()
    );
    RSome(RSome(format!(r#"{{"grid":[[{}]],{rest}}}"#, cells.join(",")).into()))
}
