rows: [{ region: eastus2 }]
rejected: [has no usable unitOfMeasure]
