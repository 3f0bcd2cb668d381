@param Visit v
@param String label
@param String name = "q"
<form class="search" role="search" action="${v.path}">
  <input id="search" type="search" name="${name}" value="${v.query().text(name)}" placeholder="${label}" aria-label="${label}">
  @if(!v.query().blank("", "state"))<input type="hidden" name="state" value="${v.query().text("state")}">@endif
  <button class="button" aria-label="${v.t("action.search")}">@template.icon(name = "search")</button>
</form>
