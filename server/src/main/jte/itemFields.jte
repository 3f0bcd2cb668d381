@param Visit v
@param String prefix
@param boolean draw
@param boolean editing = false
@template.field(v = v, name = prefix + "id", label = v.t("field.id"), required = true, readonly = editing)
@template.field(v = v, name = prefix + "name", label = v.t("field.name"))
@if(!editing)
  @template.field(v = v, name = prefix + "stock", mode = "numeric", label = v.t("field.stock"), required = true)
@endif
@template.field(v = v, name = prefix + "userLimit", mode = "numeric", label = v.t("field.userLimit"), placeholder = v.t("none.limit"))
@if(draw)
  @template.field(v = v, name = prefix + "probability", mode = "decimal", label = v.t("field.probability"))
@endif
