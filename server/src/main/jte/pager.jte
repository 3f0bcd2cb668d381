@param Visit v
@param String base
@param String next
@param String cursor = "after"
!{PageTrail trail = PageTrail.of(v.query(), base, cursor);}
@if(next != null || !trail.atFirst())
  <nav class="pager" aria-label="${v.t("pager")}">
    @if(trail.cursors().size() > 1)
      <a class="button" href="${base}">${v.t("pager.first")}</a>
    @endif
    @if(!trail.atFirst())
      <a class="button" rel="prev" href="${trail.previous()}">${v.t("pager.previous")}</a>
    @endif
    @if(next != null)
      <a class="button" rel="next" href="${trail.next(next)}">${v.t("pager.next")}</a>
    @endif
  </nav>
@endif
