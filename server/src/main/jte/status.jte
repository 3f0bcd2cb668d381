@param Visit v
@template.banner(v = v)
@template.health(v = v)
