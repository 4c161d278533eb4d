package gpucc.irgen.ptx;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.Type;
import gpucc.ir.Value;

/** The {@code mbarrier} instructions, which are calls of the device library. */
final class PtxMemoryBarriers extends PtxTranslator {
  private static final int BULK_ALIGNMENT = 16;

  private final Value none = Constant.i32(0);

  PtxMemoryBarriers(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  void translate() {
    instruction.takeAny("cta", "cluster", "release", "acquire", "relaxed", "noComplete");
    String operation =
        instruction.takeAny(
            "init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait", "pending_count");
    switch (operation) {
      case "init" -> library("__gpucc_mbarrier_init", barrier(0), source(1, PtxType.U32));
      case "inval" -> barrier(0);
      case "arrive", "arrive_drop" -> {
        boolean expectsBytes = instruction.take("expect_tx");
        boolean hasCount = instruction.operands.size() > 2 && !expectsBytes;
        Value count = hasCount ? source(2, PtxType.U32) : Constant.i32(1);
        Value bytes = expectsBytes ? source(2, PtxType.U32) : none;
        result(update(barrier(1), count, operation.equals("arrive") ? none : count, bytes));
      }
      case "" -> {
        String change = instruction.takeAny("expect_tx", "complete_tx");
        if (change.isEmpty()) throw instruction.unsupported();
        Value bytes = source(1, PtxType.U32);
        update(barrier(0), none, none, change.equals("expect_tx") ? bytes : builder.negate(bytes));
      }
      case "test_wait", "try_wait" -> {
        Value parity =
            instruction.take("parity")
                ? source(2, PtxType.U32)
                : library("__gpucc_mbarrier_parity", source(2, PtxType.U64));
        result(isSet(library("__gpucc_mbarrier_has_passed", barrier(1), parity)));
      }
      case "pending_count" -> result(library("__gpucc_mbarrier_pending", source(1, PtxType.U64)));
      default -> throw instruction.unsupported();
    }
  }

  /** {@code cp.async.mbarrier.arrive}. Without {@code .noinc} it also expects its own arrival. */
  void arriveAfterCopies() {
    Value barrier = barrier(0);
    if (instruction.take("noinc")) update(barrier, Constant.i32(1), none, none);
  }

  /** {@code cp.async.bulk} of bytes, which the thread itself does at once. */
  void bulkCopy() {
    if (!instruction.takeAny("commit_group", "wait_group", "read").isEmpty()) return;
    boolean isInward = instruction.take("mbarrier::complete_tx::bytes");
    boolean hasSpaces =
        instruction.take("global")
            && !instruction.takeAny("shared::cta", "shared::cluster").isEmpty();
    if (!hasSpaces || !(isInward || instruction.take("bulk_group"))) {
      throw instruction.unsupported();
    }
    instruction.checkAllTaken();
    Value bytes = source(2, PtxType.U32);
    builder.memcpy(
        address(0, isInward ? Type.LOCAL_PTR : Type.GLOBAL_PTR),
        address(1, isInward ? Type.GLOBAL_PTR : Type.LOCAL_PTR),
        builder.zext(bytes, Type.I64),
        BULK_ALIGNMENT);
    if (!isInward) return;
    Value barrier = builder.addressSpaceCast(address(3, Type.LOCAL_PTR), AddressSpace.FLAT);
    update(barrier, none, none, builder.negate(bytes));
  }

  private Value update(Value barrier, Value arrived, Value dropped, Value moreBytes) {
    return library("__gpucc_mbarrier_update", barrier, arrived, dropped, moreBytes);
  }

  private Value barrier(int index) {
    return builder.addressSpaceCast(address(index, space()), AddressSpace.FLAT);
  }
}
