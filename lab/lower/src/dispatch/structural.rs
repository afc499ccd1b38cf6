//! Calls a method as Scala 2 calls one of a structural type: by name.
//!
//! ```text
//! if the instance is a built-in number's or character's:   helper(+)(a, b)
//! else:                                                    site.find(class, "+").invoke([a, b], instance)
//! ```
//!
//! Each call site keeps a list of the classes that it has seen, with the method that each gave. Past
//! `MEGAMORPHIC` classes it gives up, and searches by name at every call.

use crate::emit::{
    Body, Builder, Dispatch, MethodCall, Module, Owner, Rep, Signature, Target, Value, WORD, word,
};
use dictlab_core::library_items::{EQ, FRACTIONAL, INTEGRAL, NUM, ORD};
use dictlab_core::{Class, Instance, Slot};
use dictlab_low::*;

const MEGAMORPHIC: i64 = 160;

/// The operations that Scala sends to `BoxesRunTime` when the receiver is a box.
const ARITHMETIC: [(&str, &[&str]); 5] = [
    (EQ, &["==", "/="]),
    (ORD, &["<", "<=", ">", ">="]),
    (NUM, &["+", "-", "*", "negate"]),
    (FRACTIONAL, &["/"]),
    (INTEGRAL, &["quot", "rem"]),
];

pub struct Structural;

impl Dispatch for Structural {
    fn has_untyped_bridges(&self) -> bool {
        true
    }

    fn count_method_words(&self, _: &Class) -> usize {
        1
    }

    fn build_method_words<'a>(&self, module: &mut Module<'a>, instance: &'a Instance) -> Vec<Operand> {
        vec![build_class_object(module, instance)]
    }

    fn call_method(&self, body: &mut Body, call: MethodCall, args: Vec<Value>) -> Vec<Value> {
        let MethodCall { class, method_index: index, dictionary: object, first_word, is_tail } = call;
        let name = body.module.declarations.classes[&class].methods[index].name;
        let signature = body.module.signatures.closure(args.len());
        let boxes = body.convert_all(&args, &signature.params);
        let class_of_object = body.load_dictionary_word(object, first_word);
        let (done, result) = body.code.block_with(&[Ty::Word]);
        let target = if is_tail { Target::Return } else { Target::Block(done, vec![Rep::Generic]) };
        if ARITHMETIC.iter().any(|(of, operators)| class == *of && operators.contains(&name.as_str())) {
            let is_built_in = body.load_dictionary_word(class_of_object, 0);
            let reflective = body.code.branch(is_built_in);
            let helper = Operand::Function(define_arithmetic_helper(body.module, class, index));
            let args: Vec<Value> =
                boxes.iter().chain([&object]).map(|operand| Rep::Generic.holding(*operand)).collect();
            let results = body.call(helper, &signature, &args, Kind::MethodCall, is_tail);
            body.deliver(&results, &target);
            body.code.current = reflective;
        }
        let site = word(body.module.reserve_roots(2) as i64 * i64::from(WORD));
        let args = vec![
            body.code.binary(Binary::Add, Operand::Roots, site),
            class_of_object,
            intern_method_name(body.module, name),
        ];
        let lookup = Call { callee: Operand::Function(define_lookup(body.module)), args };
        let found = body.code.push(Op::Call(lookup), &[Ty::Word; 2], Kind::Plain);
        let (invoke, invoker) = body.code.block_with(&[Ty::Word]);
        let missed = body.code.branch(found[1]);
        // The two paths differ only for an instrumented build, which counts these marks.
        for (block, kind) in [(body.code.current, Kind::CacheHit), (missed, Kind::CacheMiss)] {
            body.code.current = block;
            let marked = body.code.value(Op::Binary(Binary::Or, found[0], word(0)), Ty::Word, kind);
            body.code.jump(invoke, vec![marked]);
        }
        body.code.current = invoke;
        let array = body.code.allocate([vec![word(boxes.len() as i64)], boxes].concat(), 0, Kind::Allocation);
        let args = [array, object].map(|operand| Rep::Pointer.holding(operand));
        let results = body.call(invoker[0], &Signature::of_words(2), &args, Kind::MethodCall, is_tail);
        body.deliver(&results, &target);
        body.code.current = done;
        if is_tail { Vec::new() } else { vec![Rep::Generic.holding(result[0])] }
    }
}

/// The header of the boxes that this instance is for, if it is for a primitive type itself.
fn get_box_header(instance: &Instance) -> Option<i64> {
    let (_, [ty]) = instance.head.as_con()? else { return None };
    Rep::BOXED.iter().find(|(_, name)| ty.args_of(name).is_some()).and_then(|(rep, _)| rep.class_header())
}

/// A name's length in words, then its code points.
fn intern_method_name(module: &mut Module, name: Name) -> Operand {
    let codes = name.chars().map(|c| word(u32::from(c).into()));
    let words = std::iter::once(word(name.chars().count() as i64)).chain(codes).collect();
    Operand::Data(module.intern_data(&format!("name {name}"), Role::Library, words), 0)
}

/// Whether the class is a built-in one, then a name and an invoker for each method.
fn build_class_object<'a>(module: &mut Module<'a>, instance: &'a Instance) -> Operand {
    let mut words = vec![word(get_box_header(instance).is_some().into())];
    for (index, method) in module.declarations.classes[&instance.class()].methods.iter().enumerate() {
        words.extend([
            intern_method_name(module, method.name),
            define_invoker(module, instance, index).map_or(word(0), Operand::Function),
        ]);
    }
    let symbol = format!("{}$class", instance.name);
    module.intern_operand(&symbol, |module| {
        Operand::Data(module.add_data(&symbol, module.role_of(instance.module), words), 0)
    })
}

/// Takes the array of arguments and the instance object, as `Method.invoke` does.
fn define_invoker<'a>(module: &mut Module<'a>, instance: &'a Instance, index: usize) -> Option<FunctionId> {
    let (bridge, method) = (module.get_bridge(instance, index)?, instance.methods[index]);
    let slot = (instance.class(), Slot::Method(index as u32));
    let (symbol, owner, signature) =
        (format!("{method}$invoke"), module.owner(method), module.signatures.slot(slot.0, slot.1));
    let invoker =
        module.intern_function(&symbol, &owner, &Signature::of_words(2), Inlining::Free, |body, params| {
            let unpack = |index| Rep::Generic.holding(body.code.load(params[0].operand, index));
            let args: Vec<Value> = (1..signature.params.len()).map(unpack).chain([params[1]]).collect();
            body.call(Operand::Function(bridge), &signature, &args, Kind::Plain, true);
        });
    module.assign_to_slot(invoker, instance.class(), index);
    Some(invoker)
}

/// One function for an operator at every primitive type, which tests the first box's header.
fn define_arithmetic_helper(module: &mut Module, class: Name, index: usize) -> FunctionId {
    let signature = module.signatures.slot(class, Slot::Method(index as u32));
    let symbol = format!("arithmetic {}", module.declarations.slot_name(class, Slot::Method(index as u32)));
    let mut owner = Owner::runtime();
    owner.role = Role::Library;
    module.intern_function(&symbol, &owner, &signature, Inlining::Never, |body, params| {
        let instances =
            body.module.declarations.instances.values().filter(|instance| instance.class() == class);
        let mut built_in: Vec<(i64, &Instance)> =
            instances.filter_map(|instance| Some((get_box_header(instance)?, instance))).collect();
        built_in.sort_by_key(|(header, _)| *header);
        let receiver = body.force_argument(params[0]);
        let (header, entry) =
            (body.code.field(receiver.operand, 0, 0, Ty::Word, Kind::Unbox), body.code.current);
        let mut cases = Vec::new();
        for (header, instance) in built_in {
            if let Some(bridge) = body.module.get_bridge(instance, index) {
                body.code.current = body.code.block();
                cases.push((header, body.code.current));
                body.call(Operand::Function(bridge), &signature, &params, Kind::Plain, true);
            }
        }
        // The helper knows every number type, so it tests even if this program has only one.
        let default = body.code.block();
        body.code.current = default;
        body.stop(Service::Fail, "not a number");
        body.code.current = entry;
        body.code.exit(Exit::Switch { value: header, cases, default });
    })
}

/// `(site, class, name) -> (invoker, whether the site's cache had it)`. A site is the head of a
/// list of (class, invoker, rest), and that list's length.
fn define_lookup(module: &mut Module) -> FunctionId {
    let signature = Signature { params: vec![Rep::Pointer; 3], results: vec![Rep::Pointer; 2] };
    module.helper("find method", &signature, |body, params| {
        let [site, class, name] = [0, 1, 2].map(|index| params[index].operand);
        let code = &mut body.code;
        let (walk, entry) = code.block_with(&[Ty::Word]);
        let first = code.load(site, 0);
        code.jump(walk, vec![first]);
        code.current = walk;
        let miss = code.branch(entry[0]);
        let cached_class = code.load(entry[0], 0);
        let is_same = code.binary(Binary::Eq, cached_class, class);
        let next = code.branch(is_same);
        let invoker = code.load(entry[0], 1);
        code.exit(Exit::Return(vec![invoker, word(1)]));
        code.current = next;
        let rest = code.load(entry[0], 2);
        code.jump(walk, vec![rest]);

        code.current = miss;
        let invoker = search_by_name(&mut body.code, class, name);
        let code = &mut body.code;
        let length = code.load(site, 1);
        let has_room = code.binary(Binary::Lt, length, word(MEGAMORPHIC));
        let megamorphic = code.branch(has_room);
        let (added, length) = (
            code.allocate(vec![class, invoker, first], 0, Kind::Plain),
            code.binary(Binary::Add, length, word(1)),
        );
        code.store(site, 0, 0, added);
        code.store(site, 0, 1, length);
        code.exit(Exit::Return(vec![invoker, word(0)]));
        code.current = megamorphic;
        code.store(site, 0, 0, word(0));
        code.exit(Exit::Return(vec![invoker, word(0)]));
    })
}

/// Compares the name with each of the class's in turn. The type checker has seen that it is there.
fn search_by_name(code: &mut Builder, class: Operand, name: Operand) -> Operand {
    let (compare, state) = code.block_with(&[Ty::Word; 2]);
    let (method, position) = (state[0], state[1]);
    let length = code.load(name, 0);
    let last = code.binary(Binary::Mul, length, word(WORD.into()));
    code.jump(compare, vec![class, word(0)]);
    code.current = compare;
    let [expected, candidate] = [name, code.load(method, 1)].map(|text| {
        let address = code.binary(Binary::Add, text, position);
        code.load(address, 0)
    });
    let agrees = code.binary(Binary::Eq, expected, candidate);
    let differs = code.branch(agrees);
    let has_more = code.binary(Binary::Lt, position, last);
    let found = code.branch(has_more);
    let further = code.binary(Binary::Add, position, word(WORD.into()));
    code.jump(compare, vec![method, further]);
    code.current = differs;
    let next = code.binary(Binary::Add, method, word((2 * WORD).into()));
    code.jump(compare, vec![next, word(0)]);
    code.current = found;
    code.load(method, 2)
}
