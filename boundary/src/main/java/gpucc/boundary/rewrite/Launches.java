package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.boundary.plan.Tokens;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.SyntaxWalker;
import java.util.BitSet;

/**
 * Rewrites {@code k<<<configuration>>>(arguments)} to push the configuration and then call {@code
 * k}, so that the host compiler does the overload resolution and deduction. What only looks like a
 * launch is left for it to judge.
 */
final class Launches extends SyntaxWalker {
  private static final int CLOSERS = ">>>".length();

  private final Plan plan;
  private final Tokens tokens;
  private final SourceEdits edits;

  /** A class that did not parse is walked as a whole, and then member by member. */
  private final BitSet done = new BitSet();

  Launches(Plan plan, SourceEdits edits) {
    super(plan.tree.map());
    this.plan = plan;
    this.tokens = plan.tokens;
    this.edits = edits;
  }

  void rewrite() {
    for (Member member : plan.members) {
      if (Plan.hasHostCode(member) && tokens.mayLaunch(member.whole())) {
        declaration(member.declaration());
      }
    }
  }

  @Override
  public void expression(Expr expression) {
    super.expression(expression);
    if (!(expression instanceof Expr.Launch launch)) return;
    Range callee = Range.of(launch.kernel().span());
    Range arguments = plan.rangeOf(launch, Part.PARENTHESES);
    if (done.get(callee.end())) return;
    done.set(callee.end());
    edits.replace(new Range(callee.start(), callee.end() + 2), "(__hipPushCallConfiguration(");
    // The first > of the three may be the second half of a >> that closes a template's arguments.
    int closers = 0;
    int first = arguments.start();
    while (closers < CLOSERS) closers += tokens.text(--first).length();
    String call = ">".repeat(closers - CLOSERS) + ") ? (void)0 : " + tokens.text(callee);
    edits.replace(new Range(first, arguments.start()), call);
    edits.insertAfter(arguments.end() - 1, ")");
  }
}
