//! Validates the value of the `autocomplete` attribute against the autofill grammar of HTML.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`, `phases/2-analyze/visitors/shared/a11y/constants.js`.

use sv_base::js_value::{is_whitespace, to_lower_case};

/// Whether `value` is blank or matches `[section-*] [billing | shipping] (field | [contact type] contact field)
/// [webauthn]`.
pub fn is_valid_autocomplete(value: &str) -> bool {
    let value = to_lower_case(value);
    let mut tokens = value.split(is_whitespace).filter(|token| !token.is_empty()).peekable();
    if tokens.peek().is_none() {
        return true;
    }
    let mut eat_token = |is_expected: fn(&str) -> bool| tokens.next_if(|token| is_expected(token)).is_some();
    eat_token(|token| token.starts_with("section-"));
    eat_token(|token| matches!(token, "billing" | "shipping"));
    let has_contact_type = eat_token(|token| matches!(token, "fax" | "home" | "mobile" | "pager" | "work"));
    let has_field_name = eat_token(is_contact_field_name) || (!has_contact_type && eat_token(is_field_name));
    eat_token(|token| token == "webauthn");
    has_field_name && tokens.next().is_none()
}

#[rustfmt::skip]
fn is_contact_field_name(token: &str) -> bool {
    matches!(
        token,
        "email" | "impp" | "tel" | "tel-area-code" | "tel-country-code" | "tel-extension" | "tel-local"
            | "tel-local-prefix" | "tel-local-suffix" | "tel-national"
    )
}

#[rustfmt::skip]
fn is_field_name(token: &str) -> bool {
    matches!(
        token,
        "additional-name" | "address-level1" | "address-level2" | "address-level3" | "address-level4"
            | "address-line1" | "address-line2" | "address-line3" | "bday" | "bday-day" | "bday-month" | "bday-year"
            | "cc-additional-name" | "cc-csc" | "cc-exp" | "cc-exp-month" | "cc-exp-year" | "cc-family-name"
            | "cc-given-name" | "cc-name" | "cc-number" | "cc-type" | "country" | "country-name" | "current-password"
            | "family-name" | "given-name" | "honorific-prefix" | "honorific-suffix" | "language" | "name"
            | "new-password" | "nickname" | "off" | "on" | "one-time-code" | "organization" | "organization-title"
            | "photo" | "postal-code" | "sex" | "street-address" | "transaction-amount" | "transaction-currency"
            | "url" | "username"
    )
}
