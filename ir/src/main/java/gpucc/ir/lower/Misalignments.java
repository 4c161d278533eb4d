package gpucc.ir.lower;

import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.analysis.Pointers;

/**
 * Withdraws the alignment that an access claims where its offset in a variable refutes it, as for a
 * reference to a member of a packed struct. A scalar load would drop the address's low bits.
 */
public final class Misalignments {
  private Misalignments() {}

  public static void run(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (!(i.is(Op.LOAD) || i.is(Op.STORE)) || i.access().isAtomic()) continue;
        Pointers.Offset address = Pointers.offsetInObject(i.pointer());
        if (address.bytes() % i.access().alignment() == 0) continue;
        if (address.base() instanceof GlobalVariable || address.base().is(Op.ALLOCA)) {
          i.setDetail(i.access().withAlignment(1));
        }
      }
    }
  }
}
