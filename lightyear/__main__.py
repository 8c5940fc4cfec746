from lightyear.cli.main import main

main()
