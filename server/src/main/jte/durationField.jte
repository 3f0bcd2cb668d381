@param Visit v
@param String name
@param String label
@param String hint = null
@param String usual = "seconds"
!{String unit = v.form().text(name + "Unit");}
@template.field(v = v, name = name, label = label, hint = hint, mode = "numeric", beside = @`
  <select name="${name}Unit" aria-label="${v.t("field.unit", label)}">
    @template.options(options = v.options("unit", DurationUnit.values()), chosen = unit.isEmpty() ? usual : unit)
  </select>
`)
