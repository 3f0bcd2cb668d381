@param Visit v
@param Enum<?> state
<span class="state ${Formats.word(state)}">${v.label("state", state)}</span>
