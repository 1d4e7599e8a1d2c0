//! What `std` would bring into scope, and the derives that the crate's public data share.

pub(crate) use alloc::{
    borrow::ToOwned,
    boxed::Box,
    format,
    rc::Rc,
    string::{String, ToString},
    vec,
    vec::Vec,
};

pub(crate) use macro_rules_attribute::apply;

/// Derives what a type needs to leave the core as JSON or as a typed JavaScript value.
macro_rules! plain_data {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

/// As [`plain_data`], for an enum without fields, which is written as a kebab-case word.
macro_rules! keyword {
    ($item:item) => {
        #[derive(
            Debug,
            Clone,
            Copy,
            PartialEq,
            Eq,
            PartialOrd,
            Ord,
            Hash,
            serde::Serialize,
            serde::Deserialize,
            strum::Display,
            strum::EnumString,
            strum::IntoStaticStr,
            strum::VariantArray,
        )]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        $item
    };
}

/// As [`plain_data`], for a type that leaves the core as the text that its `Display` gives.
macro_rules! worded {
    ($(#[$attribute:meta])* pub $keyword:ident $name:ident $($body:tt)*) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, PartialEq)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
        pub $keyword $name $($body)*

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    };
}

/// Derives what a type needs to enter the core from JavaScript, with every field optional.
macro_rules! options {
    ($item:item) => {
        #[derive(Debug, Clone, Default, PartialEq, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(default, rename_all = "camelCase")]
        $item
    };
}

pub(crate) use keyword;
pub(crate) use options;
pub(crate) use plain_data;
pub(crate) use worded;
