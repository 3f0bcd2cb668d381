@import gg.jte.Content
@param Visit v
@param String submit
@param String back
@param Content content
@param String action = null
@param boolean danger = false
@param boolean narrow = true
<form class="card form ${narrow ? "narrow" : ""}" method="post" action="${action == null ? v.address() : action}" autocomplete="off" novalidate>
  @template.csrf(v = v)
  @template.problem(problem = v.form().problem())
  ${content}
  @for(Form.Question question : v.form().questions())
    <label class="notice warn question"><input type="checkbox" name="${question.name()}" value="${question.answer()}" checked="${question.ticked()}" aria-invalid="${question.ticked() ? null : "true"}"><span class="exact">${question.text()}</span></label>
  @endfor
  <div class="submit">
    <button id="submit" class="button ${danger ? "danger" : "primary"}">${submit}</button>
    @if(back != null)
      <a class="button" href="${back}">${v.t("action.back")}</a>
    @endif
  </div>
</form>
