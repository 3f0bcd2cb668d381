@param Visit v
@param String name
@param String label
@param String hint = null
<%-- Text, because a browser sends a half-filled date input as if it were blank. --%>
!{String was = v.form().optional(name + "Was");}
@if(was != null)@template.hidden(v = v, name = name + "Was")@endif
@template.field(v = v, name = name, label = label, hint = was == null ? hint : v.t("field.time.again", was), placeholder = v.t("field.time.format"), beside = @`
  <span class="button picker">@template.icon(name = "calendar")<input type="datetime-local" tabindex="-1" aria-label="${v.t("field.time.pick", label)}"></span>
`)
