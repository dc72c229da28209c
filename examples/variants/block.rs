//! The block by breadth-first search, as a shared object.
//!
//!     rustc --edition 2021 -O --crate-type cdylib -C panic=abort block.rs
//!     gridtrial race block rcd libblock.so
//!     gridtrial fuzz --with libblock.so --time 10
use std::collections::VecDeque;

// The types of gridtrial/solver.h. A variant may end after `solve`.
#[repr(C)]
pub struct Pose {
    row: i32,
    col: i32,
    dir: u32,
}

#[repr(C)]
pub struct Board {
    rows: i32,
    cols: i32,
    wall: *const u8,
    start: Pose,
    goal: Pose,
}

#[repr(C)]
pub struct Variant {
    puzzle: u32,
    name: &'static u8,
    summary: &'static u8,
    solve: extern "C" fn(&Board) -> i64,
}

const GT_BLOCK: u32 = 1;
const GT_UNREACHABLE: i64 = -1;

#[no_mangle]
#[allow(non_upper_case_globals)]
pub static gridtrial_variant: Variant = Variant {
    puzzle: GT_BLOCK,
    name: &b"rust\0"[0],
    summary: &b"breadth-first search in Rust\0"[0],
    solve,
};

/// A state is the block's top or left cell, and 1 if it is upright.
extern "C" fn solve(board: &Board) -> i64 {
    let (rows, cols) = (board.rows, board.cols);
    // SAFETY: gridtrial lends rows * cols bytes for the length of the call.
    let wall = unsafe { std::slice::from_raw_parts(board.wall, (rows * cols) as usize) };
    let is_free = |row: i32, col: i32| {
        (0..rows).contains(&row) && (0..cols).contains(&col) && wall[(row * cols + col) as usize] == 0
    };
    let mut seen = vec![false; 2 * wall.len()];
    let mut queue = VecDeque::from([(0, 0, 0, 0)]);
    seen[0] = true;
    while let Some((row, col, down, steps)) = queue.pop_front() {
        let right = 1 - down;
        if (row + down, col + right) == (board.goal.row, board.goal.col) {
            return steps;
        }
        let mut visit = |row: i32, col: i32, down: i32| {
            if !std::mem::replace(&mut seen[(2 * (row * cols + col) + down) as usize], true) {
                queue.push_back((row, col, down, steps + 1));
            }
        };
        for (dr, dc) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
            if !(is_free(row + dr, col + dc) && is_free(row + dr + down, col + dc + right)) {
                continue;
            }
            visit(row + dr, col + dc, down);
            // Where it can slide sideways, it can also turn that way about either cell.
            if dr * right + dc * down != 0 {
                visit(row + dr.min(0), col + dc.min(0), right);
                visit(row + dr.min(0) + down, col + dc.min(0) + right, right);
            }
        }
    }
    GT_UNREACHABLE
}
