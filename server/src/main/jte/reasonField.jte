@param Visit v
@param boolean required = false
@template.field(v = v, name = "reason", label = v.t("field.reason"), hint = v.t("field.reason.hint"), required = required)
