# Installs the runtime, its headers, the CMake package and rangegen.pc. The commands install
# themselves. No file holds the prefix, so an installed copy can be moved.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rangegen")
install(TARGETS rangegen_runtime EXPORT rangegen-targets)
install(DIRECTORY include/rangegen TYPE INCLUDE)
install(EXPORT rangegen-targets NAMESPACE rangegen:: DESTINATION "${package_folder}")
# Without this, a parent could not export() its own targets from its build tree.
export(EXPORT rangegen-targets NAMESPACE rangegen:: FILE package/rangegen-targets.cmake)

configure_package_config_file(cmake/rangegen-config.cmake.in package/rangegen-config.cmake
    INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_BINDIR
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/rangegen-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/rangegen-config.cmake"
              "${PROJECT_BINARY_DIR}/package/rangegen-config-version.cmake" cmake/AddRanges.cmake
        DESTINATION "${package_folder}")
install(DIRECTORY cmake/with-c DESTINATION "${package_folder}")

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
           BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_prefix)
foreach(folder BINDIR INCLUDEDIR LIBDIR)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${folder}
               BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_${folder})
endforeach()
# Plain `pkg-config --libs` must be enough for the static runtime.
if(BUILD_SHARED_LIBS)
    set(pc_system_libraries "")
else()
    set(pc_system_libraries " -pthread -ldl")
endif()
configure_file(cmake/rangegen.pc.in package/rangegen.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/rangegen.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
