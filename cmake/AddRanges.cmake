# rangegen_add_ranges(<target> SPEC <file> [NAME [<folder>/]<stem>] [DOCS <file>] [STRICT]
#                     [MAX_VERBOSITY <level>] [DEFAULT_VERBOSITY <level>])
#
# Makes a static library of a spec's tables, which brings the generated header and the runtime to
# whatever links it. DOCS adds the targets <target>_update_docs and <target>_check_docs.
cmake_policy(VERSION 4.4)

function(rangegen_add_ranges target)
    cmake_parse_arguments(PARSE_ARGV 1 arg STRICT "SPEC;NAME;DOCS;MAX_VERBOSITY;DEFAULT_VERBOSITY" "")
    _rangegen_check_arguments()
    _rangegen_find_generator(generator)

    cmake_path(ABSOLUTE_PATH arg_SPEC NORMALIZE OUTPUT_VARIABLE spec)
    get_source_file_property(is_generated "${spec}" GENERATED)
    if(NOT is_generated AND (NOT EXISTS "${spec}" OR IS_DIRECTORY "${spec}"))
        _rangegen_refuse("the SPEC \"${spec}\" is not a file")
    endif()
    if(NOT DEFINED arg_NAME)
        cmake_path(GET spec STEM LAST_ONLY arg_NAME)
    endif()
    if(arg_NAME MATCHES "[\\\\\"#<>]")
        _rangegen_refuse("the NAME \"${arg_NAME}\" may hold none of \\ \" # < >")
    elseif("/${arg_NAME}/" MATCHES "/\\.?\\.?/")
        _rangegen_refuse("the NAME \"${arg_NAME}\" must be like \"ranges\" or \"store/ranges\"")
    endif()
    set(strict "")
    if(arg_STRICT)
        set(strict --strict)
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.rangegen")
    if(CMAKE_C_COMPILE_OBJECT)
        _rangegen_add_library()
    else()
        # The tables are C, which only a directory can enable, never a function.
        add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/with-c" "${folder}")
        if(is_generated)
            # A custom command runs only for a target of its own directory.
            add_custom_target(${target}_spec DEPENDS "${spec}")
            add_dependencies(${target} ${target}_spec)
        endif()
    endif()
    if(DEFINED arg_DOCS)
        _rangegen_add_docs_targets()
    endif()
endfunction()

# A C++ project's add_compile_options() reaches rangegen's C too, where its warnings and its language
# would fail. Options that shape the code, such as a sanitizer's, stay.
function(_rangegen_drop_parents_options target)
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX
         "^-(W|pedantic|std=|stdlib=|f(no-)?(rtti|permissive|visibility-inlines-hidden))[^,<>]*$")
    set_target_properties(${target} PROPERTIES COMPILE_OPTIONS "${options}" COMPILE_WARNING_AS_ERROR OFF)
endfunction()

# The functions below read the variables of rangegen_add_ranges.

function(_rangegen_refuse reason)
    message(FATAL_ERROR "rangegen_add_ranges(${target}): ${reason}.")
endfunction()

function(_rangegen_check_arguments)
    if(target MATCHES "^(SPEC|NAME|DOCS|STRICT|(MAX|DEFAULT)_VERBOSITY)$")
        _rangegen_refuse("the first argument must be the name of the new target")
    elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
        list(GET arg_KEYWORDS_MISSING_VALUES 0 keyword)
        _rangegen_refuse("${keyword} needs a value")
    elseif(DEFINED arg_UNPARSED_ARGUMENTS)
        list(GET arg_UNPARSED_ARGUMENTS 0 word)
        _rangegen_refuse("unknown argument \"${word}\". The keywords are SPEC, NAME, DOCS, STRICT, \
MAX_VERBOSITY and DEFAULT_VERBOSITY")
    elseif(NOT DEFINED arg_SPEC)
        _rangegen_refuse("SPEC is required")
    elseif(NOT TARGET rangegen::runtime)
        _rangegen_refuse("call find_package(rangegen) in this directory or one above it")
    endif()
    # Even with VERBATIM, CMake hands $(...) to the build tool to expand, and splits at a semicolon.
    foreach(keyword SPEC NAME DOCS)
        if(arg_${keyword} MATCHES "(\\$[(<]|;)")
            _rangegen_refuse("${keyword} holds \"${CMAKE_MATCH_1}\", which a build cannot pass on as text")
        endif()
    endforeach()
    foreach(keyword MAX_VERBOSITY DEFAULT_VERBOSITY)
        string(TOLOWER "${arg_${keyword}}" level)
        if(DEFINED arg_${keyword} AND NOT level MATCHES "^(off|normal|verbose|trace)$")
            _rangegen_refuse(
                "${keyword} is \"${arg_${keyword}}\", but must be off, normal, verbose or trace")
        endif()
    endforeach()
endfunction()

# Gives a target or a full path. Either way it runs on the machine that builds.
function(_rangegen_find_generator result)
    if(NOT RANGEGEN_GENERATOR AND TARGET rangegen::generator AND NOT CMAKE_CROSSCOMPILING)
        set(${result} rangegen::generator PARENT_SCOPE)
        return()
    endif()
    find_program(RANGEGEN_GENERATOR rangegen DOC "A rangegen command that runs on this machine"
                 NO_PACKAGE_ROOT_PATH NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH
                 NO_CMAKE_FIND_ROOT_PATH)
    if(NOT RANGEGEN_GENERATOR)
        _rangegen_refuse("there is no rangegen command for this machine. Put one on the PATH, or \
pass -DRANGEGEN_GENERATOR=/path/to/rangegen")
    elseif(NOT IS_ABSOLUTE "${RANGEGEN_GENERATOR}" OR NOT EXISTS "${RANGEGEN_GENERATOR}")
        _rangegen_refuse("RANGEGEN_GENERATOR is \"${RANGEGEN_GENERATOR}\", which is not a file's full path")
    endif()
    set(${result} "${RANGEGEN_GENERATOR}" PARENT_SCOPE)
endfunction()

function(_rangegen_add_library)
    # The levels are written into the generated files. They so reach every user of this spec, with
    # or without CMake, and no other spec.
    set(options ${strict})
    if(DEFINED arg_MAX_VERBOSITY)
        list(APPEND options --max-verbosity "${arg_MAX_VERBOSITY}")
    endif()
    if(DEFINED arg_DEFAULT_VERBOSITY)
        list(APPEND options --default-verbosity "${arg_DEFAULT_VERBOSITY}")
    endif()

    # The generator leaves unchanged files alone, so only a stamp can say when it last ran.
    set(stem "${folder}/${arg_NAME}")
    cmake_path(GET stem PARENT_PATH output_folder)
    cmake_path(GET stem FILENAME output_name)
    set(stamp "${folder}/generated.stamp")
    set(outputs "${stem}.h" "${stem}.c" "${stem}.md")
    set(depfile "")
    if(CMAKE_GENERATOR MATCHES Makefiles)
        # Make has no rule for a byproduct. As a listed prerequisite, a deleted one reruns the command.
        set(rule "${stamp}" ${outputs})
        list(TRANSFORM rule REPLACE "([ #])" "\\\\\\1")
        list(TRANSFORM rule APPEND ":" AT 0)
        list(JOIN rule " " rule)
        file(GENERATE OUTPUT "${folder}/generated.d" CONTENT "${rule}\n")
        set(depfile DEPFILE "${folder}/generated.d")
    endif()
    add_custom_command(OUTPUT "${stamp}" BYPRODUCTS ${outputs}
        COMMAND "${generator}" generate "${spec}" -o "${output_folder}" --name "${output_name}" ${options}
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS "${spec}" "${generator}" ${depfile}
        COMMENT "Generating ranges for ${target}"
        VERBATIM)

    include(GNUInstallDirs)
    add_library(${target} STATIC "${stem}.c" "${stamp}")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON PUBLIC_HEADER "${stem}.h")
    _rangegen_drop_parents_options(${target})
    target_compile_features(${target} PRIVATE c_std_99)
    target_include_directories(${target} INTERFACE
        "$<BUILD_INTERFACE:${folder}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

    # With every range off, only a program that calls the run-time API depends on the runtime.
    get_target_property(kind rangegen::runtime TYPE)
    string(TOLOWER "${arg_MAX_VERBOSITY}" ceiling)
    if(ceiling STREQUAL "off" AND kind STREQUAL "SHARED_LIBRARY")
        target_link_libraries(${target}
            PUBLIC -Wl,--push-state,--as-needed rangegen::runtime -Wl,--pop-state)
    else()
        target_link_libraries(${target} PUBLIC rangegen::runtime)
    endif()
endfunction()

function(_rangegen_add_docs_targets)
    cmake_path(ABSOLUTE_PATH arg_DOCS NORMALIZE OUTPUT_VARIABLE docs)
    if(IS_DIRECTORY "${docs}" OR docs STREQUAL spec)
        _rangegen_refuse("DOCS must name the reference's own file, not \"${docs}\"")
    endif()
    add_custom_target(${target}_update_docs
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${folder}/${arg_NAME}.md" "${docs}"
        COMMENT "Updating the reference of ${target}"
        VERBATIM)
    add_dependencies(${target}_update_docs ${target})
    add_custom_target(${target}_check_docs
        COMMAND "${generator}" check "${spec}" --docs "${docs}" ${strict}
        DEPENDS "${spec}"
        COMMENT "Checking the reference of ${target}"
        VERBATIM)
endfunction()
