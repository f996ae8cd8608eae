# Where rangegen_add_ranges makes its library when the calling directory has not enabled C.
cmake_policy(VERSION 3.21)
enable_language(C)
_rangegen_add_library()
