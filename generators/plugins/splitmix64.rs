//! A generator plugin with save and restore: SplitMix64. The functions are those that
//! include/fairroll/plugin.h declares.
//!
//!   rustc -O --edition 2021 --crate-type cdylib -C panic=abort generators/plugins/splitmix64.rs
//!   fairroll test plugin:libsplitmix64.so

use std::slice;

const STATE_BYTES: usize = 8;

pub struct SplitMix64 {
    counter: u64,
}

impl SplitMix64 {
    fn next_word(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let x = self.counter;
        let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ (x >> 31)
    }
}

#[no_mangle]
pub extern "C" fn fairroll_plugin_version() -> u32 {
    1
}

#[no_mangle]
pub extern "C" fn fairroll_generator_width() -> u32 {
    64
}

#[no_mangle]
pub extern "C" fn fairroll_generator_create(seed: u64) -> Box<SplitMix64> {
    Box::new(SplitMix64 { counter: seed })
}

#[no_mangle]
pub extern "C" fn fairroll_generator_destroy(_state: Box<SplitMix64>) {}

/// # Safety
/// `words` must have room for `count` words.
#[no_mangle]
pub unsafe extern "C" fn fairroll_generator_fill(
    state: &mut SplitMix64,
    words: *mut u64,
    count: usize,
) {
    slice::from_raw_parts_mut(words, count).fill_with(|| state.next_word());
}

/// # Safety
/// `bytes` must have room for `capacity` bytes.
#[no_mangle]
pub unsafe extern "C" fn fairroll_generator_save(
    state: &SplitMix64,
    bytes: *mut u8,
    capacity: usize,
) -> usize {
    if capacity >= STATE_BYTES {
        slice::from_raw_parts_mut(bytes, STATE_BYTES).copy_from_slice(&state.counter.to_le_bytes());
    }
    STATE_BYTES
}

/// # Safety
/// `bytes` must point to `size` bytes.
#[no_mangle]
pub unsafe extern "C" fn fairroll_generator_restore(
    state: &mut SplitMix64,
    bytes: *const u8,
    size: usize,
) -> i32 {
    match slice::from_raw_parts(bytes, size).try_into() {
        Ok(saved) => {
            state.counter = u64::from_le_bytes(saved);
            0
        }
        Err(_) => 1,
    }
}
