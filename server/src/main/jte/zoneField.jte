@param Visit v
@param String hint = null
@template.field(v = v, name = "timeZone", label = v.t("field.timeZone"), hint = hint, list = "zones", required = true)
<datalist id="zones">@for(String zone : SettingsFields.ZONES)<option value="${zone}"></option>@endfor</datalist>
