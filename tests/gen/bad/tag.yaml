ranges: !include []
marks: !!binary []
