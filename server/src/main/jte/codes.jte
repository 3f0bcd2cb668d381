@import dev.doorbuster.*
@import dev.doorbuster.server.sheet.CodeImport
@import java.util.LinkedHashMap
@import java.util.Map
@import java.util.List
@param Visit v
@param Campaign c
@param Item item
@param boolean sent = false
@param int rows = 0
@param List<String> first = null
@param CodeCounts counts = null
@param Problem problem = null
!{Map<String, String> headers = new LinkedHashMap<>();}
@for(String answer : List.of("", "true", "false"))!{headers.put(answer, v.t("codes.header." + (answer.isEmpty() ? "auto" : answer)));}@endfor
@template.campaignLayout(v = v, c = c, tab = "codes", refreshMillis = CampaignPages.refreshMillis(List.of(c)), content = @`
  <section class="card form">
    <div class="head">
      <h2>${v.t("codes.title", Formats.name(item))}</h2>
      <a id="withdraw" href="${Links.item(c.id(), item.id())}/codes/withdraw">${v.t("codes.withdraw")}</a>
    </div>
    <div id="codes-left" data-live>@template.codesLeft(v = v, item = item)</div>
    @if(c.state() != CampaignState.ENDED)
      <p class="muted">${v.t("codes.about")}</p>
      @template.upload(v = v, bytesMax = CodeImport.BYTES_MAX)
    @endif
  </section>
  <div id="preview" aria-live="polite">
    @template.problem(problem = problem)
    @if(counts != null)
      <p id="loaded" class="notice ${counts.duplicates() > 0 ? "warn" : "good"}">${v.t("codes.loaded", counts.added(), counts.duplicates())}</p>
    @elseif(sent)
      <form id="choices" class="card form">
        @if(first != null)
          <p>${v.t("codes.found", rows)}</p>
          @template.codeList(codes = first)
        @endif
        <input type="hidden" name="key" value="${v.query().text("key")}">
        <div class="grid three">
          @template.field(v = v, form = v.query(), name = "header", label = v.t("field.header"), options = headers)
          @template.field(v = v, form = v.query(), name = "codeColumn", label = v.t("field.codeColumn"), hint = v.t("codes.column.hint"))
          @template.field(v = v, form = v.query(), name = "encoding", label = v.t("field.encoding"), placeholder = "UTF-8")
        </div>
        @if(first != null)
          @template.field(v = v, form = v.query(), name = "reason", label = v.t("field.reason"))
          <div class="submit"><button id="commit" type="button" class="button primary">${v.t("codes.load")}</button></div>
        @endif
      </form>
    @endif
  </div>
`)
