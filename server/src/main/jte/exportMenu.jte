@import java.util.List
@param Visit v
@param String id
@param String label
@param String address
<details class="menu">
  <summary id="${id}" class="button">@template.icon(name = "download")${label}</summary>
  <div class="card">
    @for(String format : List.of("xlsx", "csv", "jsonl"))
      <a id="${id}-${format}" href="${Links.with(address, "format", format)}">${v.t("export." + format)}</a>
    @endfor
  </div>
</details>
