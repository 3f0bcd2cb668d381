@param Visit v
@param String base
@param ListPage<?> list
@if(list.pages() > 1)
  <nav class="pager" aria-label="${v.t("pager")}">
    <span class="muted">${v.t("pager.of", list.page(), list.pages())}</span>
    @if(list.page() > 1)
      <a class="button" rel="prev" href="${Links.with(base, "page", "" + (list.page() - 1))}">${v.t("pager.previous")}</a>
    @endif
    @if(list.page() < list.pages())
      <a class="button" rel="next" href="${Links.with(base, "page", "" + (list.page() + 1))}">${v.t("pager.next")}</a>
    @endif
  </nav>
@endif
