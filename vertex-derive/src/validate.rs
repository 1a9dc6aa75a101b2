//! The rules that depend only on syntax.

use proc_macro2::TokenTree;
use syn::{Attribute, Data, Meta};

use crate::ast::{DerivedTrait, Field, FieldKind, Struct};
use crate::errors::Errors;

/// Enough to fill a layout with joined scalars. Thousands would overflow rustc's stack.
const MAX_FIELDS: usize = 128;

pub(crate) fn validate_struct(item: &Struct, errors: &mut Errors) {
    let message = match (&item.input.data, item.derived_trait) {
        (Data::Enum(_), DerivedTrait::VertexField) => {
            "an enum cannot derive `VertexField`; add `#[repr(u32)]` to it, and \
             `#[vertex(as = u32)]` to each field of this type"
        }
        (Data::Enum(_), _) => "an enum cannot derive `VertexLayout`; use a struct",
        _ => "a union cannot describe vertex data; use a struct",
    };
    match &item.input.data {
        Data::Enum(data) => return errors.push_spanned(data.enum_token, message),
        Data::Union(data) => return errors.push_spanned(data.union_token, message),
        _ => item.fields.iter().for_each(|field| validate_field(field, errors)),
    }

    let name = &item.input.ident;
    let may_be_remote = item.options.remote.is_some() || item.options.has_parse_error;
    if !may_be_remote && !item.input.attrs.iter().any(is_fixed_repr) {
        let reason = "without it, the compiler may reorder the fields";
        errors.push_spanned(name, format!("`{name}` requires `#[repr(C)]`: {reason}"));
    }
    if let Some(Field { member, name, .. }) = item.get_unskipped_fields().nth(MAX_FIELDS) {
        let message =
            format!("field `{name}` exceeds the limit of {MAX_FIELDS} fields; `skip` the rest");
        errors.push_spanned(member, message);
    }

    let mut previous_kind = None;
    for Field { name, options, kind, .. } in item.get_unskipped_fields() {
        if let (Some(join), FieldKind::Joined) = (options.find_key("join"), kind)
            && matches!(previous_kind, None | Some(FieldKind::Flattened))
        {
            let reason = previous_kind.map_or("it is the first field", |_| "it follows `flatten`");
            let message =
                format!("field `{name}` has no attribute to join: {reason}; remove `join`");
            errors.push_spanned(join, message);
        }
        previous_kind = Some(*kind);
    }
    if previous_kind.is_none() {
        let message = format!("`{name}` has no attributes; add a field that is not skipped");
        errors.push_spanned(name, message);
    }
}

fn validate_field(Field { name, kind, options, .. }: &Field, errors: &mut Errors) {
    let (reason, valid_keys): (_, &[_]) = match kind {
        FieldKind::Skipped => ("is skipped and accepts no other option", &["skip"]),
        FieldKind::Flattened => (
            "is flattened and accepts only `as`, `location` and `prefix`",
            &["flatten", "as", "location", "prefix"],
        ),
        FieldKind::Joined => ("is joined and accepts only `as`", &["join", "as"]),
        FieldKind::Attribute => {
            if let (Some(prefix), false) = (options.find_key("prefix"), options.has_parse_error) {
                let help = "use `name`, or move `prefix` to the struct";
                errors.push_spanned(prefix, format!("field `{name}` is not flattened; {help}"));
            }
            if let [first, second, ..] = Vec::from_iter(options.get_modes())[..] {
                let message =
                    format!("field `{name}` has two modes; remove `{first}` or `{second}`");
                errors.push_spanned(second, message);
            }
            return;
        }
    };
    for key in options.keys.iter().filter(|key| !valid_keys.iter().any(|valid| *key == valid)) {
        errors.push_spanned(key, format!("field `{name}` {reason}; remove `{key}`"));
    }
}

/// Returns `true` for a `repr` that contains `C` or `transparent`.
fn is_fixed_repr(attribute: &Attribute) -> bool {
    fn is_fixed_hint(token: TokenTree) -> bool {
        match token {
            TokenTree::Ident(hint) => hint == "C" || hint == "transparent",
            // `macro_rules!` wraps each fragment in a group.
            TokenTree::Group(group) => group.stream().into_iter().any(is_fixed_hint),
            _ => false,
        }
    }
    matches!(&attribute.meta, Meta::List(list)
        if list.path.is_ident("repr") && list.tokens.clone().into_iter().any(is_fixed_hint))
}
