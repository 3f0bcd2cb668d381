@param Visit v
<button type="button" class="button remove-row" title="${v.t("action.removeRow")}">@template.icon(name = "remove")<span>${v.t("action.removeRow")}</span></button>
