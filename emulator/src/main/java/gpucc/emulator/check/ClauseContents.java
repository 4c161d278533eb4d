package gpucc.emulator.check;

import gpucc.emulator.decode.Category;
import gpucc.emulator.decode.Located;
import gpucc.isa.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code s_clause} announces is of one kind: no wait, branch or scalar ALU instruction. */
final class ClauseContents implements Tracker {
  private int left;
  private @Nullable Located start;
  private @Nullable Category kind;

  @Override
  public void issue(Located next) {
    if (left == 0 || start == null) {
      if (next.opcode != Opcode.S_CLAUSE) return;
      left = (next.instruction.immediate() & 63) + 1;
      start = next;
      return;
    }
    if (next.opcode != Opcode.S_NOP) {
      boolean isAllowed = next.opcode.format().isMemory() || next.is(Category.VALU);
      if (!isAllowed || (kind != null && !next.is(kind))) {
        throw new OrderViolation("this instruction cannot be part of the clause", start);
      }
      kind = next.category;
    }
    if (--left == 0) kind = null;
  }

  @Override
  public Tracker copy() {
    ClauseContents copy = new ClauseContents();
    copy.left = left;
    copy.start = start;
    copy.kind = kind;
    return copy;
  }

  @Override
  public void describe(List<Object> key) {
    key.add(left);
    key.add(String.valueOf(kind));
  }
}
