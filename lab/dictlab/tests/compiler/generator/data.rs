//! Data types: newtypes, records, enumerations, wide sums and recursive types, and one existential.

use super::Generator;
use super::calls::{Binding, application};
use super::types::{NUMBERS, Scheme, Substitution, Type, Variable, context, joined};

#[derive(Clone)]
pub struct Data {
    pub name: String,
    pub parameters: Vec<Variable>,
    /// The first is never recursive.
    constructors: Vec<Constructor>,
}

#[derive(Clone)]
pub struct Constructor {
    pub name: String,
    pub fields: Vec<Type>,
    pub is_recursive: bool,
}

impl Constructor {
    fn new(name: &str, fields: &[Type], of: &Type) -> Constructor {
        Constructor { name: name.to_string(), fields: fields.to_vec(), is_recursive: fields.contains(of) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Number,
    Wrapper,
    Record,
    Enumeration,
    Wide,
    Sum,
    Recursive,
}

impl Generator {
    pub fn constructors(&self, ty: &Type) -> Vec<Constructor> {
        let make = |name, fields: &[Type]| Constructor::new(name, fields, ty);
        match ty.view() {
            ("[]", [element]) => vec![make("[]", &[]), make("(:)", &[element.clone(), ty.clone()])],
            ("Maybe", content) => vec![make("Nothing", &[]), make("Just", content)],
            (name @ ("(,)" | "(,,)"), parts) => vec![make(name, parts)],
            (name, arguments) => {
                let Some(data) = self.data.iter().find(|data| data.name == name) else { return Vec::new() };
                let types: Substitution =
                    data.parameters.iter().map(|v| v.name.clone()).zip(arguments.iter().cloned()).collect();
                let mut constructors = data.constructors.clone();
                for field in constructors.iter_mut().flat_map(|constructor| &mut constructor.fields) {
                    *field = field.substituted(&types);
                }
                constructors
            }
        }
    }

    pub fn data_type(&mut self) -> String {
        use Shape::*;
        let shape =
            self.one_of(&[Number, Wrapper, Record, Record, Enumeration, Wide, Sum, Recursive, Recursive]);
        let name = self.fresh("T");
        let most_parameters = usize::from(!matches!(shape, Number | Enumeration));
        let parameters =
            self.several(0..=most_parameters, |this| Variable { name: this.fresh("a"), classes: Vec::new() });
        let ty = Type::Applied(name.clone(), parameters.iter().map(Variable::ty).collect());
        let constructors = self.scoped(|this| {
            this.type_variables.extend(ty.view().1.iter().cloned());
            this.constructors_of_shape(shape, &ty)
        });
        let data = Data { name, parameters, constructors };

        let declaration = self.declaration(&data, shape, &ty);
        let instance = value_instance(&data, &ty);
        for class in self.classes.iter_mut().filter(|class| class.name != "Num" || shape == Number) {
            class.heads.push(data.name.clone());
        }
        self.data.push(data);
        format!("{declaration}\n{instance}")
    }

    fn constructors_of_shape(&mut self, shape: Shape, ty: &Type) -> Vec<Constructor> {
        let (constructors, fields) = match shape {
            Shape::Number | Shape::Wrapper => (1..=1, 1..=1),
            Shape::Record => (1..=1, 2..=6),
            Shape::Enumeration => (2..=11, 0..=0),
            Shape::Wide => (9..=12, 0..=2),
            Shape::Sum | Shape::Recursive => (2..=3, 0..=3),
        };
        let count = self.between(constructors);
        let make = |index| {
            let mut fields = self.several(fields.clone(), |this| match shape {
                Shape::Number => Type::named(this.one_of(&NUMBERS)),
                _ => {
                    let depth = usize::from(this.chance(0.3));
                    this.value_type(depth)
                }
            });
            if shape == Shape::Recursive && index > 0 {
                for _ in 0..self.between(1..=2) {
                    fields.insert(self.between(0..=fields.len()), ty.clone());
                }
            }
            Constructor::new(&self.fresh("K"), &fields, ty)
        };
        (0..count).map(make).collect()
    }

    /// Also brings constructors, selectors and updates into scope as functions.
    fn declaration(&mut self, data: &Data, shape: Shape, ty: &Type) -> String {
        let is_newtype = matches!(shape, Shape::Number | Shape::Wrapper);
        let mut functions = Vec::new();
        let mut alternatives = Vec::new();
        for Constructor { name, fields, is_recursive } in &data.constructors {
            let mut words = Vec::new();
            for field in fields {
                let mut word = format!("{}{field}", if !is_newtype && self.chance(0.35) { "!" } else { "" });
                if shape == Shape::Record {
                    let label = self.fresh("field");
                    word = format!("{label} :: {word}");
                    let update = Type::function(&[ty.clone(), field.clone()], ty.clone());
                    functions.push((format!("(\\r v -> r {{ {label} = v }} `asTypeOf` r)"), update));
                    functions.push((label, Type::function(std::slice::from_ref(ty), field.clone())));
                }
                words.push(word);
            }
            if !is_recursive && !fields.is_empty() && shape != Shape::Wide {
                functions.push((name.clone(), Type::function(fields, ty.clone())));
            }
            alternatives.push(match shape {
                Shape::Record => format!("{name} {{ {} }}", words.join(", ")),
                _ => format!("{name} {}", words.join(" ")).trim_end().to_string(),
            });
        }
        for (text, ty) in functions {
            self.scope.push(Binding::new(&text, Scheme { variables: data.parameters.clone(), ty }));
        }
        if shape == Shape::Enumeration {
            let rest = Type::function(std::slice::from_ref(ty), Type::list(ty.clone()));
            self.scope.push(Binding::at_type("(\\k -> take 4 [k ..] ++ [minBound])", rest));
        }
        let extra = match shape {
            Shape::Number => ", Num",
            Shape::Enumeration => ", Enum, Bounded",
            _ => "",
        };
        format!(
            "{} {} {}= {} deriving (Eq, Ord, Show{extra})",
            if is_newtype { "newtype" } else { "data" },
            data.name,
            ty.view().1.iter().map(|parameter| format!("{parameter} ")).collect::<String>(),
            alternatives.join(" | ")
        )
    }

    /// A type that hides a value with its dictionary, and a function that opens it.
    pub fn existential(&mut self) -> String {
        let variable = self.hidden_variable();
        let step = Type::function(&[variable.ty()], variable.ty());
        let result = self.value_type(1);
        let fields = [variable.ty(), step];
        let variables = vec![variable];
        let declaration = format!("forall h. {}Hidden {}", context(&variables), joined(&fields, " "));

        let (inside, open) = (self.fresh("f"), self.fresh("f"));
        let (definition, _) = self.definition(&inside, variables, &fields, &result, 2);
        let ty = Type::function(&[Type::list(Type::named("Hidden"))], Type::list(result));
        let opener = format!("{open} :: {ty}\n{open} hs = [{inside} (step x) step | Hidden x step <- hs]");
        self.scope.push(Binding { cost: 200, ..Binding::monomorphic(&open, ty) });
        format!("data Hidden = {declaration}\n\n{}\n\n{opener}", definition.join("\n"))
    }

    fn hidden_variable(&self) -> Variable {
        let class = self.classes.last().expect("there is a class");
        Variable { name: "h".to_string(), classes: vec![class.name.clone()] }
    }

    pub fn hidden(&mut self, depth: usize) -> String {
        let ty = self.type_for(&self.hidden_variable());
        let step = Type::function(std::slice::from_ref(&ty), ty.clone());
        format!("(Hidden {} {})", self.annotated(&ty, depth), self.expression(&step, 1))
    }
}

fn value_instance(data: &Data, ty: &Type) -> String {
    let (mut digests, mut builds) = (Vec::new(), Vec::new());
    for (tag, Constructor { name, fields, .. }) in data.constructors.iter().enumerate() {
        let (mut pattern, mut digest, mut build) = (vec![name.clone()], tag.to_string(), name.clone());
        for (index, field) in fields.iter().enumerate() {
            pattern.push(format!("y{index}"));
            digest += &format!(" `mix` y{index}");
            // The seed of a recursive field falls to 0, which selects the first constructor.
            let seed = if field == ty { "div (mod n 27) 3".to_string() } else { format!("n + {index}") };
            build += &format!(" (build ({seed}))");
        }
        digests.push(format!("{} -> {digest}", application(&pattern)));
        builds.push(format!("{tag} -> {build}"));
    }
    let given: Vec<_> = data
        .parameters
        .iter()
        .map(|v| Variable { classes: vec!["Value".to_string()], ..v.clone() })
        .collect();
    format!(
        "instance {}Value {ty} where\n  digest v = case v of {{ {} }}\n  build n = case mod n {} of {{ {} }}",
        context(&given),
        digests.join("; "),
        builds.len(),
        builds.join("; ")
    )
}
