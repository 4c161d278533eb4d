package gpucc.frontend.parse;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** One running rule of the grammar. */
class RuleFrame extends ParserRuleContext {
  /** The index of the rule's first token. */
  int firstToken;

  RuleFrame(@Nullable ParserRuleContext parent, int invokingState) {
    super(parent, invokingState);
  }
}
