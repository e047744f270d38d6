//! Entry points that survive a stack aligned to only 4 bytes.
//!
//! Old 32-bit engines and Metamods make no better promise, while compiled Rust assumes 16 and crashes on its first
//! aligned SSE access. Every 64-bit ABI keeps the alignment itself.

/// Defines `unsafe extern "C"` functions that align the stack and then run their bodies.
/// Every argument must be one machine word, and there can be at most eight.
#[doc(hidden)]
#[macro_export]
macro_rules! aligned_entry {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block
    )*) => {$(
        #[cfg(not(target_arch = "x86"))]
        $(#[$attribute])*
        $visibility unsafe extern "C" fn $name($($argument: $type),*) $(-> $result)? $body

        #[cfg(target_arch = "x86")]
        $(#[$attribute])*
        #[unsafe(naked)]
        $visibility unsafe extern "C" fn $name($($argument: $type),*) $(-> $result)? {
            unsafe extern "C" fn aligned($($argument: $type),*) $(-> $result)? $body
            const _: () = assert!(0 $(+ size_of::<$type>())* <= 32);
            // Eight words are copied whatever the arity: surplus ones are the caller's own stack, read and ignored.
            // The result stays in eax, and the x87 stack is untouched.
            ::core::arch::naked_asm!(
                "push ebp",
                "mov ebp, esp",
                "and esp, -16",
                "push dword ptr [ebp + 36]",
                "push dword ptr [ebp + 32]",
                "push dword ptr [ebp + 28]",
                "push dword ptr [ebp + 24]",
                "push dword ptr [ebp + 20]",
                "push dword ptr [ebp + 16]",
                "push dword ptr [ebp + 12]",
                "push dword ptr [ebp + 8]",
                "call {aligned}",
                "leave",
                "ret",
                aligned = sym aligned,
            )
        }
    )*};
}
