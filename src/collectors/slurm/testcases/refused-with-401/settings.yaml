user: monitor
