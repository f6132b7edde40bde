//! Version 1 of the boundary, as entries were built against it. Never update this file.

use std::ffi::c_char;

use abi_stable::StableAbi;
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;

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
pub struct RawPoint {
    pub x: i32,
    pub y: i32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawCell {
    pub tile: u8,
    pub gem: u8,
    pub autominer: u8,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawView {
    pub size: i32,
    pub color: u32,
    pub turn: i32,
    pub position: RawPoint,
    pub opponent_position: RawPoint,
    pub charge: i32,
    pub score: i32,
    pub opponent_score: i32,
    pub prices: [i32; 3],
    pub inventory: [i32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawSetup {
    pub rng_state: u64,
    pub budget: RawBudget,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct MineopolyTable {
    pub lifecycle: Lifecycle,
    pub initialize: Option<
        unsafe extern "C" fn(
            instance: *mut Instance,
            setup: *const RawSetup,
            view: *const RawView,
            cells: *const RawCell,
        ),
    >,
    pub turn_action: Option<
        unsafe extern "C" fn(
            instance: *mut Instance,
            view: *const RawView,
            cells: *const RawCell,
        ) -> u32,
    >,
    pub on_receive_item: Option<unsafe extern "C" fn(instance: *mut Instance, item: u32)>,
    pub on_sold_inventory: Option<unsafe extern "C" fn(instance: *mut Instance, total: i32)>,
    pub end_round:
        Option<unsafe extern "C" fn(instance: *mut Instance, score: i32, opponent_score: i32)>,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawPosition {
    pub musketeers: u32,
    pub guards: u32,
    pub to_move: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawAgentSetup {
    pub seed: [u8; 32],
    pub budget: RawBudget,
    pub side: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct MusketeersTable {
    pub lifecycle: Lifecycle,
    pub initialize:
        Option<unsafe extern "C" fn(instance: *mut Instance, setup: *const RawAgentSetup)>,
    pub choose_move:
        Option<unsafe extern "C" fn(instance: *mut Instance, position: *const RawPosition) -> u32>,
    pub end_game: Option<unsafe extern "C" fn(instance: *mut Instance, winner: u32)>,
}

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = RootRef)))]
pub struct Root<T: Copy> {
    #[sabi(last_prefix_field)]
    pub table: T,
}

impl RootModule for RootRef<MineopolyTable> {
    abi_stable::declare_root_module_statics! {RootRef<MineopolyTable>}
    const BASE_NAME: &'static str = "mineopoly";
    const NAME: &'static str = "mineopoly";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}

impl RootModule for RootRef<MusketeersTable> {
    abi_stable::declare_root_module_statics! {RootRef<MusketeersTable>}
    const BASE_NAME: &'static str = "musketeers";
    const NAME: &'static str = "musketeers";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}
