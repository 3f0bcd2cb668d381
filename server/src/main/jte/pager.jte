@param Visit v
@param String base
@param String next
@param String cursor = "after"
@if(next != null || v.query().has(cursor))
  <nav class="pager" aria-label="${v.t("pager")}">
    @if(v.query().has(cursor))
      <a class="button" href="${base}">${v.t("pager.first")}</a>
    @endif
    @if(next != null)
      <a class="button" rel="next" href="${Links.with(base, cursor, next)}">${v.t("pager.next")}</a>
    @endif
  </nav>
@endif
