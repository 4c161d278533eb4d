package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.SyntaxWalker;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.lex.TokenKind;
import java.util.BitSet;
import java.util.Set;

/** Spells clang's {@code ext_vector_type}, which g++ ignores, as the class in host_vectors.h. */
final class GxxVectors extends SyntaxWalker {
  private static final Set<String> SPELLINGS = Set.of("ext_vector_type", "__ext_vector_type__");

  private final Plan plan;
  private final SourceEdits edits;
  private final BitSet done = new BitSet();

  GxxVectors(Plan plan, SourceEdits edits) {
    super(plan.tree.map());
    this.plan = plan;
    this.edits = edits;
  }

  /** Tells whether there were any. */
  boolean rewrite() {
    if (!plan.tokens.mentions(new Range(0, plan.tokens.size()), SPELLINGS)) return false;
    for (Member member : plan.members) {
      if (!(member.declaration() instanceof Decl.Class)
          && plan.tokens.mentions(member.whole(), SPELLINGS)) {
        declaration(member.declaration());
      }
    }
    return true;
  }

  @Override
  public void type(TypeExpr type) {
    super.type(type);
    if (!(type instanceof TypeExpr.Attributed(_, TypeExpr element, Attribute attribute))
        || !SPELLINGS.contains(attribute.name())
        || attribute.arguments().size() != 1) {
      return;
    }
    Range written = Range.of(element.span());
    if (done.get(written.start())) return;
    done.set(written.start());
    int start = written.start() - (plan.tokens.is(written.start() - 1, TokenKind.TYPENAME) ? 1 : 0);
    Range whole = new Range(start, written.end());
    String length = plan.tokens.text(Range.of(attribute.arguments().getFirst().span()));
    edits.replace(whole, "__gpucc_vector<" + plan.tokens.text(whole) + ", (" + length + ")>");
    edits.replace(Range.of(attribute.span()), "");
  }
}
