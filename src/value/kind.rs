//! as-pect's numbers for the kinds of value, which guests send and JavaScript reporters read.

pub const CLASS: i32 = 1;
pub const STRING: i32 = 2;
pub const ARRAY_BUFFER: i32 = 3;
pub const MAP: i32 = 4;
pub const SET: i32 = 5;
pub const FUNCTION: i32 = 6;
pub const INTEGER: i32 = 7;
pub const FLOAT: i32 = 8;
pub const BOOLEAN: i32 = 9;
pub const ARRAY: i32 = 10;
pub const TYPED_ARRAY: i32 = 11;
pub const FINITE: i32 = 12;
pub const TRUTHY: i32 = 13;
pub const FALSY: i32 = 14;
