# Where rangegen_add_ranges makes its library when the calling directory has not enabled C.
cmake_policy(VERSION 4.4)
enable_language(C)
_rangegen_add_library()
