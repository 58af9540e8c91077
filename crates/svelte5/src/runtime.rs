//! The table of runtime helpers: every export of `svelte/internal/client` and `svelte/internal/server` that generated
//! code references. Tests check each row against the exports of each release, and that a fixture reaches it.

use sv_base::Feature;

/// The runtimes that export a helper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Client,
    Server,
    Both,
}

pub struct RuntimeHelper {
    pub export_name: &'static str,
    pub runtime: Runtime,
    pub releases: Feature,
}

/// Returns the export that `helper`, a constant of this module, references.
pub(crate) fn get_export_name(helper: &str) -> &str {
    helper.trim_start_matches("$.")
}

/// Defines a constant for each row, whose value is the member expression on the namespace import `$`.
macro_rules! runtime_helpers {
    ($($runtime:ident { $($name:ident = $export:literal $(, since $first:literal)? $(, until $last:literal)?;)+ })+) => {
        $($(pub(crate) const $name: &str = concat!("$.", $export);)+)+

        pub const RUNTIME_HELPERS: &[RuntimeHelper] = &[$($(RuntimeHelper {
            export_name: $export,
            runtime: Runtime::$runtime,
            releases: Feature::ALWAYS $(.with_first($first))? $(.with_last($last))?,
        },)+)+];
    };
}

runtime_helpers! {
    Both {
        ASYNC_DERIVED = "async_derived";
        AWAIT = "await";
        CLSX = "clsx";
        CSS_PROPS = "css_props";
        DERIVED = "derived";
        ELEMENT = "element";
        EXCLUDE_FROM_OBJECT = "exclude_from_object";
        FALLBACK = "fallback";
        FILENAME_SYMBOL = "FILENAME";
        FOR_AWAIT = "for_await", since "5.62.0";
        HEAD = "head";
        HTML = "html";
        INVALID_DEFAULT_SNIPPET = "invalid_default_snippet";
        PROPS_ID = "props_id";
        REST_PROPS = "rest_props";
        SANITIZE_SLOTS = "sanitize_slots";
        SAVE = "save";
        SAVE_CONTEXT = "save_context", since "5.62.0";
        SLOT = "slot";
        SNAPSHOT = "snapshot";
        SPREAD_PROPS = "spread_props";
        STORE_GET = "store_get";
        STORE_MUTATE = "store_mutate";
        STORE_SET = "store_set";
        TO_ARRAY = "to_array";
        TO_PROPERTY_KEY = "to_property_key", since "5.62.0";
        UNSAVE = "unsave", since "5.61.1";
        UPDATE_ACCESSOR = "update_accessor", since "5.64.0";
        UPDATE_ACCESSOR_PRE = "update_accessor_pre", since "5.64.0";
        UPDATE_STORE = "update_store";
        VALIDATE_DYNAMIC_ELEMENT_TAG = "validate_dynamic_element_tag";
        VALIDATE_SNIPPET_ARGS = "validate_snippet_args";
        VALIDATE_VOID_DYNAMIC_ELEMENT = "validate_void_dynamic_element";
    }

    Client {
        ACTION = "action";
        ADD_LEGACY_EVENT_LISTENER = "add_legacy_event_listener";
        ADD_LOCATIONS = "add_locations";
        ADD_SVELTE_META = "add_svelte_meta";
        ANIMATION = "animation";
        APPEND = "append";
        APPEND_STYLES = "append_styles";
        APPLY = "apply";
        ASSIGN = "assign";
        ASSIGN_ASYNC = "assign_async";
        ASYNC = "async";
        ATTACH = "attach";
        ATTACHMENT = "attachment";
        ATTRIBUTE_EFFECT = "attribute_effect";
        AUTOFOCUS = "autofocus";
        BIND_ACTIVE_ELEMENT = "bind_active_element";
        BIND_BODY_FOCUSED = "bind_body_focused", since "5.63.0";
        BIND_BUFFERED = "bind_buffered";
        BIND_CHECKED = "bind_checked";
        BIND_CONTENT_EDITABLE = "bind_content_editable";
        BIND_CURRENT_TIME = "bind_current_time";
        BIND_DOCUMENT_FOCUSED = "bind_document_focused", since "5.63.0";
        BIND_DURATION = "bind_duration", since "5.65.0";
        BIND_ELEMENT_SCROLL = "bind_element_scroll", since "5.65.0";
        BIND_ELEMENT_SIZE = "bind_element_size";
        BIND_ENDED = "bind_ended";
        BIND_FILES = "bind_files";
        BIND_FOCUSED = "bind_focused";
        BIND_GROUP = "bind_group";
        BIND_IMAGE_SIZE = "bind_image_size", since "5.66.0";
        BIND_MUTED = "bind_muted";
        BIND_ONLINE = "bind_online";
        BIND_PAUSED = "bind_paused";
        BIND_PLAYBACK_RATE = "bind_playback_rate";
        BIND_PLAYED = "bind_played";
        BIND_PROP = "bind_prop";
        BIND_PROPERTY = "bind_property";
        BIND_READY_STATE = "bind_ready_state";
        BIND_RESIZE_OBSERVER = "bind_resize_observer";
        BIND_SEEKABLE = "bind_seekable";
        BIND_SEEKING = "bind_seeking";
        BIND_SELECT_VALUE = "bind_select_value";
        BIND_THIS = "bind_this";
        BIND_VALUE = "bind_value";
        BIND_VIDEO_SIZE = "bind_video_size", since "5.65.0";
        BIND_VOLUME = "bind_volume";
        BIND_WINDOW_FOCUSED = "bind_window_focused", since "5.63.0";
        BIND_WINDOW_SCROLL = "bind_window_scroll";
        BIND_WINDOW_SIZE = "bind_window_size";
        BOUNDARY = "boundary";
        BOUND_EVENT = "bound_event", since "5.65.0";
        BUBBLE_EVENT = "bubble_event";
        CHECK_TARGET = "check_target";
        CHILD = "child";
        CLASS_SYMBOL = "CLASS";
        CLEANUP_STYLES = "cleanup_styles";
        COMMENT = "comment";
        COMPONENT = "component";
        CREATE_CUSTOM_ELEMENT = "create_custom_element";
        CREATE_OWNERSHIP_VALIDATOR = "create_ownership_validator";
        CREATE_SNIPPET_VALIDATOR = "create_snippet_validator", since "5.65.0";
        CROSS = "cross", since "5.59.0";
        CUSTOMIZABLE_SELECT = "customizable_select";
        DEEP_READ_STATE = "deep_read_state";
        DEFERRED_TEMPLATE_EFFECT = "deferred_template_effect";
        DELEGATE = "delegate";
        DELEGATED = "delegated";
        DERIVED_SAFE_EQUAL = "derived_safe_equal";
        DOCUMENT = "document";
        EACH = "each";
        EAGER = "eager";
        EFFECT = "effect";
        EFFECT_ROOT = "effect_root";
        EFFECT_TRACKING = "effect_tracking";
        EQUALS = "equals";
        EVENT = "event";
        FIRST_CHILD = "first_child";
        FLUSH = "flush";
        FOR_AWAIT_TRACK_REACTIVITY_LOSS = "for_await_track_reactivity_loss";
        FROM_HTML = "from_html";
        FROM_MATHML = "from_mathml";
        FROM_SVG = "from_svg";
        FROM_TREE = "from_tree";
        GET = "get";
        GET_LAST_CHILD = "get_last_child", since "5.59.0";
        HMR = "hmr";
        HMR_SYMBOL = "HMR";
        HYDRATE_TEMPLATE = "hydrate_template";
        IF = "if";
        INDEX = "index";
        INIT = "init";
        INIT_SELECT = "init_select";
        INSPECT = "inspect";
        INVALIDATE_INNER_SIGNALS = "invalidate_inner_signals";
        INVALIDATE_STORE = "invalidate_store";
        IS_CROSSING = "is_crossing", since "5.59.0";
        KEY = "key";
        LEGACY_API = "legacy_api";
        LEGACY_PRE_EFFECT = "legacy_pre_effect";
        LEGACY_PRE_EFFECT_RESET = "legacy_pre_effect_reset";
        LEGACY_REST_PROPS = "legacy_rest_props";
        LOG_IF_CONTAINS_STATE = "log_if_contains_state";
        MARK_STORE_BINDING = "mark_store_binding";
        MUTABLE_SOURCE = "mutable_source";
        MUTATE = "mutate";
        NEXT = "next";
        NOOP = "noop";
        ONCE = "once";
        ONLY_CHILD = "only_child", since "5.57.0";
        PENDING = "pending";
        POP = "pop";
        POP_RENDERER = "pop_renderer", since "5.59.0";
        PREVENT_DEFAULT = "preventDefault";
        PROP = "prop";
        PROXY = "proxy";
        PROXY_SELECTION = "proxy_selection", since "5.62.0";
        PUSH = "push";
        PUSH_RENDERER = "push_renderer", since "5.59.0";
        REACTIVE_IMPORT = "reactive_import";
        REMOVE_INPUT_DEFAULTS = "remove_input_defaults";
        REMOVE_TEXTAREA_CHILD = "remove_textarea_child";
        RENDERER_SNIPPET = "renderer_snippet", since "5.59.0";
        REPLAY_EVENTS = "replay_events";
        RESET = "reset";
        RUN = "run";
        RUN_AFTER_BLOCKERS = "run_after_blockers";
        SAFE_GET = "safe_get";
        SELECTEDCONTENT = "selectedcontent";
        SELECT_OPTION = "select_option";
        SELF = "self";
        SET = "set";
        SETUP_STORES = "setup_stores";
        SET_ATTRIBUTE = "set_attribute";
        SET_CHECKED = "set_checked";
        SET_CLASS = "set_class";
        SET_CUSTOM_ELEMENT_DATA = "set_custom_element_data";
        SET_DEFAULT_CHECKED = "set_default_checked";
        SET_DEFAULT_SELECT_VALUE = "set_default_select_value", since "5.57.0";
        SET_DEFAULT_VALUE = "set_default_value";
        SET_MULTIPLE = "set_multiple", since "5.62.0";
        SET_PROPERTY = "set_property", since "5.63.1";
        SET_SELECTED = "set_selected";
        SET_STYLE = "set_style";
        SET_TEXT = "set_text";
        SET_VALUE = "set_value";
        SET_XLINK_ATTRIBUTE = "set_xlink_attribute", until "5.63.0";
        SIBLING = "sibling";
        SNIPPET = "snippet";
        STATE = "state";
        STOP_IMMEDIATE_PROPAGATION = "stopImmediatePropagation";
        STOP_PROPAGATION = "stopPropagation";
        STORE_UNSUB = "store_unsub";
        STRICT_EQUALS = "strict_equals";
        STYLE_SYMBOL = "STYLE";
        TAG = "tag";
        TAG_PROXY = "tag_proxy";
        TEMPLATE_EFFECT = "template_effect";
        TEXT = "text";
        TRACE = "trace";
        TRACK_REACTIVITY_LOSS = "track_reactivity_loss";
        TRANSITION = "transition";
        TRUSTED = "trusted";
        UNTRACK = "untrack";
        UPDATE = "update";
        CLIENT_UNSAVE = "unsave", since "5.57.0";
        UPDATE_LEGACY_PROPS = "update_legacy_props";
        UPDATE_PRE = "update_pre";
        UPDATE_PRE_PROP = "update_pre_prop", until "5.63.1";
        UPDATE_PRE_STORE = "update_pre_store";
        UPDATE_PROP = "update_prop", until "5.63.1";
        USER_EFFECT = "user_effect";
        USER_PRE_EFFECT = "user_pre_effect";
        VALIDATE_BINDING = "validate_binding";
        VALIDATE_SNIPPET_RENDERER = "validate_snippet_renderer", since "5.59.0";
        VALIDATE_STORE = "validate_store";
        WAIT = "wait";
        WINDOW = "window";
        WITH_SCRIPT = "with_script";
        WRAP_SNIPPET = "wrap_snippet";
    }

    Server {
        ATTR = "attr";
        ATTRIBUTES = "attributes";
        ATTR_CLASS = "attr_class";
        ATTR_STYLE = "attr_style";
        BIND_PROPS = "bind_props";
        ENSURE_ARRAY_LIKE = "ensure_array_like";
        ESCAPE = "escape";
        ESCAPE_LEADING_NEWLINE = "escape_leading_newline", since "5.66.0";
        POP_ELEMENT = "pop_element";
        PREVENT_SNIPPET_STRINGIFICATION = "prevent_snippet_stringification";
        PUSH_ELEMENT = "push_element";
        RESTORE_LEADING_NEWLINE = "restore_leading_newline", since "5.66.0";
        SANITIZE_PROPS = "sanitize_props";
        STRINGIFY = "stringify";
        UNSUBSCRIBE_STORES = "unsubscribe_stores";
        UPDATE_DERIVED = "update_derived", until "5.63.1";
        UPDATE_DERIVED_PRE = "update_derived_pre", until "5.63.1";
        UPDATE_STORE_PRE = "update_store_pre";
        VALIDATE_SNIPPET = "validate_snippet", since "5.60.2";
    }
}
