;;; A flat access has no offset, and one that may reach LDS is no wider than its alignment.
; on gfx1010 gfx10-1-generic at -O3
; parameter i64 %shared = 1
; 3 threads end with 7 8 9
; 0 x flat_.*offset
; 0 x flat_.*dwordx
@words = addrspace(3) global [64 x i32] poison
  %near = addrspacecast ptr addrspace(3) @words to ptr
  %far = addrspacecast ptr addrspace(1) %out to ptr
  %which = trunc i64 %shared to i1
  %base = select i1 %which, ptr %near, ptr %far
  %mine = getelementptr [3 x i32], ptr %base, i32 %id, i32 1
  %pair = insertelement <2 x i32> <i32 0, i32 7>, i32 %id, i32 0
  store volatile <2 x i32> %pair, ptr %mine, align 4
  %again = load volatile <2 x i32>, ptr %mine, align 4
  %a = extractelement <2 x i32> %again, i32 0
  %b = extractelement <2 x i32> %again, i32 1
  %result = add i32 %a, %b
