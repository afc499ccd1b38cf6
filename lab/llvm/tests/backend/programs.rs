//! Programs that work the heap.

use dictlab_abi::HOLE;
use dictlab_low::Binary::*;
use dictlab_low::{Inlining, Op, Operand, Program, Service, Ty};

use crate::build::*;

/// Builds a complete tree of depth `n`, and counts its nodes.
pub fn tree() -> Program {
    let mut p = Program::default();
    let (grow, size) = (words(&mut p, "grow", 1), words(&mut p, "size", 1));
    define(&mut p, grow, |b, args| {
        b.if_zero(args[0], |b| b.give(&[Word(0)]));
        let depth = b.binary(Sub, args[0], Word(1));
        let children = [b.call(grow, &[depth]), b.call(grow, &[depth])];
        let node = b.allocate(&children);
        b.give(&[node]);
    });
    define(&mut p, size, |b, args| {
        b.if_zero(args[0], |b| b.give(&[Word(0)]));
        let total = (0..2).fold(Word(1), |total, index| {
            let child = b.field(args[0], index);
            let below = b.call(size, &[child]);
            b.binary(Add, total, below)
        });
        b.give(&[total]);
    });
    kernel(&mut p, |b, n| {
        let tree = b.call(grow, &[n]);
        b.tail_call(call(size, &[tree]));
    });
    p
}

/// Builds the list of 1 to `n` in boxes, adds one to each ten times, and sums it. `map` fills holes if
/// `in_a_loop`, and otherwise recurses as deep as the list is long.
pub fn list(in_a_loop: bool) -> Program {
    let mut p = Program::default();
    let (map, fill, sum) = (words(&mut p, "map", 1), words(&mut p, "fill", 2), words(&mut p, "sum", 2));
    let successor = |b: &mut Body, list| {
        let (boxed, rest) = (b.field(list, 0), b.field(list, 1));
        let number = b.field(boxed, 0);
        let number = b.binary(Add, number, Word(1));
        (b.allocate(&[number]), rest)
    };
    define(&mut p, fill, |b, args| {
        let close = |b: &mut Body, value| b.emit(Op::Store { address: args[0], offset: 7, value }, &[]);
        b.if_zero(args[1], |b| {
            close(b, Word(0));
            b.give(&[Word(0)]);
        });
        let (head, rest) = successor(b, args[1]);
        let cell = b.allocate(&[head, Word(HOLE as i64)]);
        close(b, cell);
        b.tail_call(call(fill, &[cell, rest]));
    });
    define(&mut p, map, |b, args| {
        b.if_zero(args[0], |b| b.give(&[Word(0)]));
        let mapped = if in_a_loop {
            let start = b.allocate(&[Word(0), Word(HOLE as i64)]);
            b.call(fill, &[start, args[0]]);
            b.field(start, 1)
        } else {
            let (head, rest) = successor(b, args[0]);
            let rest = b.call(map, &[rest]);
            b.allocate(&[head, rest])
        };
        b.give(&[mapped]);
    });
    define(&mut p, sum, |b, args| {
        b.if_zero(args[0], |b| b.give(&[args[1]]));
        let (boxed, rest) = (b.field(args[0], 0), b.field(args[0], 1));
        let number = b.field(boxed, 0);
        let total = b.binary(Add, args[1], number);
        b.tail_call(call(sum, &[rest, total]));
    });
    kernel(&mut p, |b, n| {
        let list = b.count(n, [Word(0)], |b, index, [rest]| {
            let head = b.allocate(&[index]);
            [b.allocate(&[head, rest])]
        });
        let [list] = b.count(Word(10), list, |b, _, [list]| [b.call(map, &[list])]);
        b.tail_call(call(sum, &[list, Word(0)]));
    });
    p
}

/// Counts to `n` in 20-word boxes held by 5000 slots, which only the root area keeps alive.
pub fn slots() -> Program {
    const SLOTS: i64 = 5000;
    let mut p = Program { root_words: 1, ..Program::default() };
    let place = words(&mut p, "place", 1);
    define(&mut p, place, |b, args| {
        b.function.inlining = Inlining::Never;
        let (slots, index) = (b.word(Op::Load(Operand::Roots, 0)), b.binary(Rem, args[0], Word(SLOTS)));
        let offset = b.binary(Mul, index, Word(8));
        let address = b.binary(Add, slots, offset);
        b.give(&[address]);
    });
    let write = |b: &mut Body, index, number| {
        let (value, address) = (b.allocate(&[number; 20]), b.call(place, &[index]));
        b.emit(Op::Update { address, offset: 8, value }, &[]);
    };
    let add_to = |b: &mut Body, index, total| {
        let address = b.call(place, &[index]);
        let boxed = b.word(Op::Load(address, 8));
        let number = b.field(boxed, 19);
        b.binary(Add, total, number)
    };
    kernel(&mut p, |b, n| {
        let value = b.word(Op::Service(Service::SlotsNew, vec![Word(SLOTS)]));
        b.emit(Op::Store { address: Operand::Roots, offset: 0, value }, &[]);
        b.count(Word(SLOTS), [], |b, index, []| {
            write(b, index, Word(0));
            []
        });
        b.count(n, [], |b, index, []| {
            let number = add_to(b, index, Word(1));
            write(b, index, number);
            []
        });
        let total = b.count(Word(SLOTS), [Word(0)], |b, index, [total]| [add_to(b, index, total)]);
        b.give(&total);
    });
    p
}

/// The number of bits in the factorial of `n`.
pub fn factorial_bits() -> Program {
    let mut p = Program::default();
    kernel(&mut p, |b, n| {
        let product = b.count(n, [Word(3)], |b, index, [product]| {
            let factor = b.word(Op::Service(Service::IntToInteger, vec![index]));
            [b.word(Op::Service(Service::IntegerMul, vec![product, factor]))]
        });
        let bits = b.emit(Op::Service(Service::IntegerBitLength, product.to_vec()), &[Ty::Word]);
        b.give(&bits);
    });
    p
}
