@import java.util.List
@param List<String> codes
<pre class="codes">${String.join("\n", codes)}</pre>
