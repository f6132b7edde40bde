//! Version 1 of the tables of a course's own game and of its entries. Never update this file.

use std::ffi::c_char;

use abi_stable::StableAbi;
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{ROption, RString, RVec};

#[repr(C)]
#[derive(StableAbi)]
pub struct Instance {
    _opaque: [u8; 0],
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Failure {
    pub message: *const c_char,
    pub location: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawBudget {
    pub cpu_micros: u64,
    pub memory_bytes: u64,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Lifecycle {
    pub version: u32,
    pub size: u32,
    pub create: Option<unsafe extern "C" fn() -> *mut Instance>,
    pub destroy: Option<unsafe extern "C" fn(instance: *mut Instance)>,
    pub name: Option<unsafe extern "C" fn(instance: *mut Instance) -> *const c_char>,
    pub take_failure: Option<unsafe extern "C" fn() -> Failure>,
    pub flush: Option<unsafe extern "C" fn()>,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawPlayerSetup {
    pub seed: [u8; 32],
    pub budget: RawBudget,
    pub configuration: *const c_char,
    pub seat: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawTurn {
    pub view: *const c_char,
    pub legal_actions: *const u32,
    pub legal_action_count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct PlayerTable {
    pub lifecycle: Lifecycle,
    pub begin: Option<unsafe extern "C" fn(instance: *mut Instance, setup: *const RawPlayerSetup)>,
    pub act: Option<unsafe extern "C" fn(instance: *mut Instance, turn: *const RawTurn) -> u32>,
    pub end: Option<unsafe extern "C" fn(instance: *mut Instance, first: i32, second: i32)>,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RulesTable {
    pub lifecycle: Lifecycle,
    pub facts: extern "C" fn() -> ROption<RString>,
    pub describe_action: extern "C" fn(action: u32) -> ROption<RString>,
    pub start: unsafe extern "C" fn(*mut Instance, seed: u64, size: ROption<usize>) -> ROption<()>,
    pub to_act: unsafe extern "C" fn(*mut Instance) -> ROption<ROption<usize>>,
    pub legal_actions: unsafe extern "C" fn(*mut Instance) -> ROption<RVec<u32>>,
    pub act: unsafe extern "C" fn(*mut Instance, action: u32) -> ROption<()>,
    pub view: unsafe extern "C" fn(*mut Instance, seat: usize) -> ROption<RString>,
    pub scores: unsafe extern "C" fn(*mut Instance) -> ROption<[i32; 2]>,
    pub configuration: unsafe extern "C" fn(*mut Instance) -> ROption<RString>,
    pub picture:
        unsafe extern "C" fn(*mut Instance, seat: ROption<usize>) -> ROption<ROption<RString>>,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef)))]
pub struct Root<T: Copy> {
    #[sabi(last_prefix_field)]
    pub table: T,
}

impl RootModule for RootRef<RulesTable> {
    abi_stable::declare_root_module_statics! {RootRef<RulesTable>}
    const BASE_NAME: &'static str = "rules";
    const NAME: &'static str = "rules";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}

impl RootModule for RootRef<PlayerTable> {
    abi_stable::declare_root_module_statics! {RootRef<PlayerTable>}
    const BASE_NAME: &'static str = "player";
    const NAME: &'static str = "player";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}
