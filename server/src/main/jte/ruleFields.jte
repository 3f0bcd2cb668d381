@import dev.doorbuster.limit.Algorithm
@param Visit v
@param String prefix
@template.field(v = v, name = prefix + "limit", mode = "numeric", label = v.t("rule.limit"))
@template.durationField(v = v, name = prefix + "window", label = v.t("rule.window"))
@template.field(v = v, name = prefix + "algorithm", label = v.t("rule.algorithm"), options = v.options("algorithm", Algorithm.values()))
@template.field(v = v, name = prefix + "burst", mode = "numeric", label = v.t("rule.burst"), placeholder = v.t("rule.burst.hint"))
