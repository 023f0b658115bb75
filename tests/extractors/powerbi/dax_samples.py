"""DAX measures with their expected sources."""

MEASURES = {
    "total": ("SUM(s[A]) -- s[B]", "S.A"),
    "qualified measure": ("'S'[TOTAL] * 2", "S.A"),
    "calculate": ('CALCULATE([total], S[B] IN {"x"}, ALLEXCEPT(S, S[K]))', "S.A ?S.B ?S.K"),
    "iterator": ("SUMX(FILTER(S, [B] > 0), [A] * RELATED(P[C]))", "S.A P.C ?S.B"),
    "variables": ("var unused = MAX(S[B]) VAR a = MIN(S[A]) return IF(NOT ISBLANK(a), a,)", "S.A"),
    "lookup": ("LOOKUPVALUE(P[C], P[K], MAX(S[K]), MAX(S[A]))", "P.C S.A ?P.K ?S.K"),
    "row count": ("COUNTROWS(FILTER(S, S[B] = 1))", "?S.B"),
    "distinct count": ("COUNTROWS(VALUES(S[K]))", "S.K"),
    "virtual table": ('MAXX(ADDCOLUMNS(VALUES(S[K]), "@a", [total], "@b", MAX(S[B])), [@a])', "S.A ?S.K"),
    "top": ("MAXX(TOPN(1, ALL(P), [K], DESC), P[C])", "P.C ?P.K"),
    "period": ("TOTALYTD([total], S[B].[Date])", "S.A ?S.B"),
    "user function": ("Twice(MAX(S[B]))", "S.B"),
}
