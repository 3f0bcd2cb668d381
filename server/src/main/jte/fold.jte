@import gg.jte.Content
@param Visit v
@param String name
@param boolean open
@param Content content
<details id="fold-${name}" class="fold" open="${open}">
  <summary>${v.t("fold." + name)}</summary>
  <p class="muted">${v.t("fold." + name + ".about")}</p>
  ${content}
</details>
