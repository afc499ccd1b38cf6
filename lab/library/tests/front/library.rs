//! The embedded library itself.

use dictlab_core::{Declarations, Name, check};
use dictlab_library::Library;
use std::collections::HashMap;

#[test]
fn both_versions_are_well_typed_core() {
    for library in [false, true].map(Library::get) {
        let mut declarations = Declarations::default();
        library.modules().iter().for_each(|module| declarations.add(module));
        let definitions: Vec<_> =
            library.definition_names().filter_map(|name| library.definition(name)).collect();
        let types: HashMap<Name, _> = definitions.iter().map(|d| (d.name, d.ty.clone())).collect();
        assert_eq!(types.len(), library.definition_names().count());
        let check = |definition| {
            check::check_definition(&declarations, &|name| types.get(&name).cloned(), definition)
        };
        let faults: Vec<String> =
            definitions.iter().filter_map(|definition| check(definition).err()).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

#[test]
fn haskell98_gives_num_a_dictionary_of_nine_fields() {
    let fields = |haskell98| {
        let mut classes = Library::get(haskell98).modules().iter().flat_map(|module| &module.classes);
        let num = classes.find(|class| class.name == "Lab.Num.Num").unwrap();
        num.superclasses.len() + num.methods.len()
    };
    assert_eq!((fields(false), fields(true)), (7, 9));
}

#[test]
fn a_span_leads_to_the_source() {
    let library = Library::get(false);
    let span = library.definition("Lab.Base.flip".into()).unwrap().span;
    assert!(library.source(&span.file).unwrap()[span.start as usize..].starts_with("flip "));
}
