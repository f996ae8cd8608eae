domains:
  - name: engine
    label: Query Engine
    categories:
      - {name: scheduling, color: orange}
      - {name: memory, label: Memory traffic}
      - {name: unused, label: Only at run time}
  - comms
  - name: secret_domain
    categories: [secret_category]

enums:
  - {name: reduce_op, values: [sum, product, max]}
  - {name: sparse, values: {low: -5, first: 40, second: 40, high: 5000000000}}
  - {name: secret_enum, values: [secret_value]}

defaults: {domain: engine}

ranges:
  - {name: outer, domain: ""}
  - {name: acquire_gpu, label: Acquire GPU, color: red, category: scheduling}
  - {name: inner, category: scheduling}
  - {name: send, domain: comms}
  - name: copy
    label: "Copy {direction}"
    category: memory
    payload: {bytes: size, direction: string}
  - {name: query, payload: {id: uint64}, end_payload: {rows: int64}}
  - {name: scan, end_payload: {rows: int64, note: string}}
  - {name: api, label: "{function}"}
  - {name: here, label: "{file}:{line} {{{function}}}"}
  - {name: step, label: "{function} step {n} of {share}", payload: {n: int, share: float}}
  - name: all_reduce
    domain: comms
    payload:
      - {name: bytes, type: size, label: "Message size [bytes]", docstring: Per rank.}
      - {name: op, type: reduce_op}
  - name: every_type
    payload: {a: int8, s: string, b: int16, c: int32, d: int64, e: uint8, f: uint16, t: string,
              g: uint32, h: uint64, i: int, j: size, k: float, l: double, m: bool, n: pointer,
              o: sparse, p: reduce_op}
  - {name: signed, payload: {value: int8}}
  - {name: real, payload: {value: float}}
  - {name: flag, payload: {class: bool}}
  - {name: address, payload: {1st: pointer}}
  - {name: probe, batch: true, color: "#123456", category: memory}
  - {name: bucket, batch: true, payload: {size: uint16, op: reduce_op, load: float}}
  - {name: chunk, batch: true, payload: {offset: uint64, share: double}}
  - {name: packet, batch: true, domain: comms}
  - {name: detail, verbosity: verbose}
  - name: secret_range
    label: "secret_label {function}"
    verbosity: trace
    domain: secret_domain
    category: secret_category
    payload: {secret_field: secret_enum}
    end_payload: {secret_result: string}

marks:
  - {name: spill, category: memory, payload: {bytes: size}}
  - {name: retry, payload: {op: reduce_op, why: string}}
  - tick
  - {name: secret_mark, verbosity: trace, payload: {n: int}}

counters:
  - {name: queue_depth, type: int64, unit: tasks, docstring: Tasks that wait.}
  - {name: load, label: Load factor, type: double}
  - {name: secret_counter, verbosity: trace}
